#include "editing/pixel_delta.hpp"

#include <cstring>

namespace flyaway {

PixelDelta::PixelDelta(const Picture& before, const Picture& after, Rect bounds) {
    const size_t pixelBytes = before.format().pixelBytes();
    const uint8_t* a = before.samples<uint8_t>().data();
    const uint8_t* b = after.samples<uint8_t>().data();
    for (int y = bounds.top; y < bounds.bottom; ++y) {
        const size_t row = static_cast<size_t>(y) * before.size().width;
        for (size_t byte = 0; byte < pixelBytes; ++byte)
            addRuns(a, b, row + bounds.left, row + bounds.right, pixelBytes, byte);
    }
    runs_.shrink_to_fit();
}

void PixelDelta::addRuns(const uint8_t* a, const uint8_t* b, size_t first, size_t end, size_t pixelBytes, size_t byte) {
    constexpr size_t blockBytes = 32;
    const size_t block = blockBytes / pixelBytes;
    const auto bitsAt = [=](size_t i) {
        return static_cast<uint8_t>(a[i * pixelBytes + byte] ^ b[i * pixelBytes + byte]);
    };
    for (size_t i = first; i < end;) {
        while (i + block < end && std::memcmp(a + i * pixelBytes, b + i * pixelBytes, blockBytes) == 0) i += block;
        const size_t start = i;
        const uint8_t bits = bitsAt(i);
        const size_t last = bits == 0 ? std::min(end, start + block) : end;
        while (i < last && bitsAt(i) == bits) ++i;
        if (bits != 0)
            runs_.push_back(
                {static_cast<uint32_t>(start), static_cast<uint16_t>(i - start), static_cast<uint8_t>(byte), bits});
    }
}

Picture PixelDelta::toggled(const Picture& picture) const {
    WritablePicture result = picture.copy();
    const size_t pixelBytes = picture.format().pixelBytes();
    uint8_t* bytes = result.samples<uint8_t>().data();
    for (const auto [start, length, byte, bits] : runs_) {
        for (size_t i = start; i < size_t{start} + length; ++i) bytes[i * pixelBytes + byte] ^= bits;
    }
    return result;
}

} // namespace flyaway
