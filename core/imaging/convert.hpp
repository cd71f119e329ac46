#pragma once

#include "compute/queue.hpp"

namespace flyaway {

/// A picture at another depth or with other channels. Colour turns to its green, and missing alpha is opaque.
Image convert(Queue& queue, const Image& image, int channels, Depth depth);

/// The alpha channel as a grey picture.
Image alphaOf(Queue& queue, const Image& image, Depth depth);

/// A rectangle of the picture, which is zero where it overhangs.
Image reframe(Queue& queue, const Image& image, Rect frame);

} // namespace flyaway
