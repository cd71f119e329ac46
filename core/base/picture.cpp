#include "flyaway/picture.hpp"

#include <cstdlib>
#include <cstring>
#include <mutex>

#include "base/fill.hpp"
#include "base/memory.hpp"
#include "flyaway/error.hpp"

namespace flyaway {
namespace {

void copyRegion(const Picture& from, Rect region, WritablePicture& to, Point corner) {
    const size_t pixelBytes = from.format().pixelBytes();
    for (int y = 0; y < region.height(); ++y) {
        std::memcpy(to.row<std::byte>(corner.y + y).data() + corner.x * pixelBytes,
                    from.row<std::byte>(region.top + y).data() + region.left * pixelBytes, region.width() * pixelBytes);
    }
}

} // namespace

struct Picture::Viewed {
    std::shared_ptr<const void> owner;
    std::once_flag once;
    std::shared_ptr<const std::byte> packed;
};

Picture::Picture(Format format, std::shared_ptr<const std::byte> block)
    : format_(format),
      identity_(block ? Identity::fresh() : Identity()),
      first_(block.get()),
      stride_(static_cast<ptrdiff_t>(format.rowBytes())),
      block_(std::move(block)) {}

Picture::Picture(WritablePicture&& finished) : Picture(finished.format_, std::move(finished.block_)) {}

Picture Picture::viewing(Format format, const void* firstRow, ptrdiff_t stride, std::shared_ptr<const void> owner) {
    if (firstRow == nullptr || format.size.width < 1 || format.size.height < 1 || format.planes < 1)
        throw Error("The memory to view holds no pixels.");
    if (format.channels < 1 || format.channels > 4) throw Error("A picture has 1 to 4 channels.");
    const auto rowBytes = static_cast<ptrdiff_t>(format.rowBytes());
    if (stride == 0) stride = rowBytes;
    if (std::abs(stride) < rowBytes) {
        throw Error("A stride of " + std::to_string(stride) + " bytes is less than a row of " +
                    std::to_string(rowBytes) + ".");
    }
    const auto sampleBytes = static_cast<int>(format.depth);
    if (stride % sampleBytes != 0 || reinterpret_cast<uintptr_t>(firstRow) % sampleBytes != 0)
        throw Error("The rows have to start at multiples of " + std::to_string(sampleBytes) + " bytes.");

    Picture picture;
    picture.format_ = format;
    picture.identity_ = Identity::fresh();
    picture.first_ = static_cast<const std::byte*>(firstRow);
    picture.stride_ = stride;
    picture.viewed_ = std::make_shared<Viewed>();
    picture.viewed_->owner = std::move(owner);
    return picture;
}

const std::shared_ptr<const std::byte>& Picture::pixels() const {
    if (!viewed_) return block_;
    std::call_once(viewed_->once, [&] { viewed_->packed = copy().block_; });
    return viewed_->packed;
}

float Picture::value(Point pixel, int channel) const {
    const int index = pixel.x * format_.channels + channel;
    if (format_.depth == Depth::U8) return static_cast<float>(row<uint8_t>(pixel.y)[index]) / 255;
    if (format_.depth == Depth::U16) return static_cast<float>(row<uint16_t>(pixel.y)[index]) / 65535;
    return row<float>(pixel.y)[index];
}

WritablePicture Picture::copy() const {
    WritablePicture result(format_);
    if (hasGaps()) {
        copyRegion(*this, {0, 0, size().width, size().height * format_.planes}, result, {});
    } else {
        copyOnAllCores(result.block_.get(), first_, format_.bytes());
    }
    return result;
}

Picture Picture::crop(Rect region) const {
    WritablePicture result(format_.with(region.size()));
    copyRegion(*this, region, result, {});
    return result;
}

WritablePicture::WritablePicture(Format format) : WritablePicture(format, allocatePixels(format.bytes())) {}

void WritablePicture::paste(const Picture& patch, Point corner) {
    copyRegion(patch, Rect::of(patch.size()), *this, corner);
}

} // namespace flyaway
