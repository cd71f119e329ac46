#include "editing/pixel_delta.hpp"

#include <cstring>

namespace flyaway {

PixelDelta::PixelDelta(const Picture& before, const Picture& after, Rect bounds) {
    constexpr size_t stride = 32;
    const uint8_t* a = before.samples<const uint8_t>().data();
    const uint8_t* b = after.samples<const uint8_t>().data();
    for (int y = bounds.top; y < bounds.bottom; ++y) {
        const size_t row = static_cast<size_t>(y) * before.size().width;
        for (size_t i = row + bounds.left, end = row + bounds.right; i < end;) {
            while (i + stride < end && std::memcmp(a + i, b + i, stride) == 0) i += stride;
            const size_t start = i;
            const auto bits = static_cast<uint8_t>(a[i] ^ b[i]);
            const size_t last = bits == 0 ? std::min(end, start + stride) : end;
            while (i < last && (a[i] ^ b[i]) == bits) ++i;
            if (bits != 0) runs_.push_back({static_cast<uint32_t>(start), static_cast<uint16_t>(i - start), bits});
        }
    }
    runs_.shrink_to_fit();
}

Picture PixelDelta::toggled(const Picture& picture) const {
    Picture result = picture.copy();
    for (const auto [start, length, bits] : runs_) {
        for (uint8_t& pixel : result.samples<uint8_t>().subspan(start, length)) pixel ^= bits;
    }
    return result;
}

} // namespace flyaway
