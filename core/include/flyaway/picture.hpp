#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "flyaway/geometry.hpp"
#include "flyaway/identity.hpp"

namespace flyaway {

/// The type of a sample. Its value is its size in bytes. Whole numbers stand for 0 to 1.
enum class Depth : int { U8 = 1, U16 = 2, F32 = 4 };

/// The layout of pixels: interleaved channels in rows without gaps, and `planes` such pictures one after another.
/// One or three channels are grey or colour, and a second or fourth is straight alpha.
struct Format {
    Size size;
    int channels = 1;
    Depth depth = Depth::F32;
    int planes = 1;

    size_t pixelBytes() const { return static_cast<size_t>(channels) * static_cast<size_t>(depth); }
    size_t rowBytes() const { return pixelBytes() * size.width; }
    size_t bytes() const { return rowBytes() * size.height * planes; }
    bool hasAlpha() const { return channels % 2 == 0; }
    int colourChannels() const { return channels < 3 ? 1 : 3; }

    Format with(Size other) const { return {other, channels, depth, planes}; }
    Format with(Depth other) const { return {size, channels, other, planes}; }
    Format withChannels(int other) const { return {size, other, depth, planes}; }
    bool operator==(const Format&) const = default;
};

class WritablePicture;

/// Pixels in host memory. They never change, so copies share them, across threads too.
class Picture {
public:
    Picture() = default;
    /// Takes the pixels over, which ends all writing.
    Picture(WritablePicture&& finished);

    /// A picture in the caller's memory, which has to stay as it is while a copy of the picture lives. `owner` is let
    /// go of after that. `stride` is the bytes from one row to the next: 0 without gaps, and negative from the bottom
    /// up.
    static Picture viewing(Format format, const void* firstRow, ptrdiff_t stride = 0,
                           std::shared_ptr<const void> owner = {});

    explicit operator bool() const { return block_ || viewed_; }
    Identity identity() const { return identity_; }
    /// Whether one is a copy of the other. Their pixels are not compared.
    bool operator==(const Picture& other) const { return identity_ == other.identity_; }
    const Format& format() const { return format_; }
    Size size() const { return format_.size; }

    /// Rows without gaps, in memory that kernels can work on. A caller's memory is copied for that, once.
    const std::shared_ptr<const std::byte>& pixels() const;

    /// All of them. Rows with gaps are first copied as for pixels().
    template <class Sample>
    std::span<const Sample> samples() const {
        return {reinterpret_cast<const Sample*>(hasGaps() ? pixels().get() : first_), format_.bytes() / sizeof(Sample)};
    }

    template <class Sample>
    std::span<const Sample> row(int y) const {
        return {reinterpret_cast<const Sample*>(first_ + y * stride_), format_.rowBytes() / sizeof(Sample)};
    }

    /// One sample of any depth, as 0 to 1. For single pixels: kernels do the bulk work.
    float value(Point pixel, int channel = 0) const;

    WritablePicture copy() const;
    Picture crop(Rect region) const;

private:
    friend class Queue;
    friend class WritablePicture;
    struct Viewed;

    /// A block from allocatePixels().
    Picture(Format format, std::shared_ptr<const std::byte> block);
    bool hasGaps() const { return stride_ != static_cast<ptrdiff_t>(format_.rowBytes()); }

    Format format_;
    Identity identity_;
    const std::byte* first_ = nullptr;
    ptrdiff_t stride_ = 0;
    /// One of these holds the memory.
    std::shared_ptr<const std::byte> block_;
    std::shared_ptr<Viewed> viewed_;
};

/// Pixels that are being made. They have one owner, who moves them into a Picture when they are finished.
class WritablePicture {
public:
    WritablePicture() = default;
    /// Uninitialised pixels.
    explicit WritablePicture(Format format);
    WritablePicture(WritablePicture&&) = default;
    WritablePicture& operator=(WritablePicture&&) = default;

    const Format& format() const { return format_; }
    Size size() const { return format_.size; }

    template <class Sample>
    std::span<Sample> samples() {
        return {reinterpret_cast<Sample*>(block_.get()), format_.bytes() / sizeof(Sample)};
    }

    template <class Sample>
    std::span<Sample> row(int y) {
        const size_t length = format_.rowBytes() / sizeof(Sample);
        return samples<Sample>().subspan(y * length, length);
    }

    void paste(const Picture& patch, Point corner);

    /// For reading what there is so far. It shows later writes too, so it is for the owner's eyes, and not to be
    /// shared.
    Picture view() const { return {format_, block_}; }

private:
    friend class Picture;
    friend class SparePlane;

    WritablePicture(Format format, std::shared_ptr<std::byte> block) : format_(format), block_(std::move(block)) {}

    Format format_;
    std::shared_ptr<std::byte> block_;
};

} // namespace flyaway
