#pragma once

#include "io/decoded.hpp"
#include "io/vips.hpp"

namespace flyaway {

/// One of libvips' loaders. The bytes have to outlive an image that is opened from them.
struct VipsLoader {
    const char* operation;
    /// What its library allocates for each pixel while it decodes.
    size_t workingBytes;

    bool recognises(std::string_view bytes) const;
    /// Reads the header, and checks the size.
    vips::VImage open(std::string_view bytes, int page = 0) const;
    Format peek(std::string_view bytes, int page = 0) const;
    /// `white` is the largest value that the file can hold, if that is less than its samples can.
    Decoded decode(const vips::VImage& image, double white = 0) const;
};

/// Empty if the image has no such field.
std::string blobOf(const vips::VImage& image, const char* field);

/// Converts through the image's profile if it has one.
vips::VImage cmykToSrgb(const vips::VImage& image);

} // namespace flyaway
