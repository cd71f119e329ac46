#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "base/geometry.hpp"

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

/// Pixels in host memory. Copies share them, so whoever edits a picture that others hold takes a copy() first.
class Picture {
public:
    Picture() = default;
    /// Uninitialised pixels.
    explicit Picture(Format format);
    /// Adopts a block from allocatePixels().
    Picture(Format format, std::shared_ptr<std::byte> pixels) : format_(format), pixels_(std::move(pixels)) {}

    explicit operator bool() const { return pixels_ != nullptr; }
    /// Whether two pictures are the same memory.
    bool operator==(const Picture&) const = default;
    const Format& format() const { return format_; }
    Size size() const { return format_.size; }
    const std::shared_ptr<std::byte>& pixels() const { return pixels_; }

    template <class Sample>
    std::span<Sample> samples() const {
        return {reinterpret_cast<Sample*>(pixels_.get()), format_.bytes() / sizeof(Sample)};
    }

    template <class Sample>
    std::span<Sample> row(int y) const {
        const size_t length = format_.rowBytes() / sizeof(Sample);
        return samples<Sample>().subspan(y * length, length);
    }

    /// One sample of any depth, as 0 to 1. For single pixels: kernels do the bulk work.
    float value(Point pixel, int channel = 0) const;

    Picture copy() const;
    Picture crop(Rect region) const;
    void paste(const Picture& patch, Point corner);

private:
    Format format_;
    std::shared_ptr<std::byte> pixels_;
};

} // namespace flyaway
