#include "base/picture.hpp"

#include <cstring>

#include "base/memory.hpp"

namespace flyaway {
namespace {

void copyRegion(const Picture& from, Rect region, const Picture& to, Point corner) {
    const size_t pixelBytes = from.format().pixelBytes();
    for (int y = 0; y < region.height(); ++y) {
        std::memcpy(&to.row<std::byte>(corner.y + y)[corner.x * pixelBytes],
                    &from.row<std::byte>(region.top + y)[region.left * pixelBytes], region.width() * pixelBytes);
    }
}

} // namespace

Picture::Picture(Format format) : Picture(format, allocatePixels(format.bytes())) {}

float Picture::value(Point pixel, int channel) const {
    const int index = pixel.x * format_.channels + channel;
    if (format_.depth == Depth::U8) return static_cast<float>(row<uint8_t>(pixel.y)[index]) / 255;
    if (format_.depth == Depth::U16) return static_cast<float>(row<uint16_t>(pixel.y)[index]) / 65535;
    return row<float>(pixel.y)[index];
}

Picture Picture::copy() const {
    Picture result(format_);
    std::memcpy(result.pixels_.get(), pixels_.get(), format_.bytes());
    return result;
}

Picture Picture::crop(Rect region) const {
    Picture result(format_.with(region.size()));
    copyRegion(*this, region, result, {});
    return result;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the pixels
void Picture::paste(const Picture& patch, Point corner) {
    copyRegion(patch, Rect::of(patch.size()), *this, corner);
}

} // namespace flyaway
