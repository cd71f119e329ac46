// The bridge to libvips, for this folder and for tools that make picture files.
#pragma once

// Newer versions would define the names of libvips 7, such as Rect and error_exit.
#define VIPS_DISABLE_COMPAT
#include <vips/vips8>

#include "flyaway/picture.hpp"

namespace flyaway {

/// Starts libvips, once.
void startVips();

/// A view of the picture's memory, which has to outlive it.
vips::VImage toVips(const Picture& picture);

/// Computes an image of unsigned 8-bit, unsigned 16-bit or float samples. `workingBytes` is what its decoder needs.
Picture fromVips(const vips::VImage& image, size_t workingBytes = 0);

/// The first line of a library's message. It also clears the errors that libvips keeps collecting.
std::string vipsCause(const std::exception& failure);

} // namespace flyaway
