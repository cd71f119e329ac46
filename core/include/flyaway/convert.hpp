#pragma once

#include <optional>

#include "flyaway/queue.hpp"

namespace flyaway {

/// A picture at another depth or with other channels. Colour turns to its green, and missing alpha is opaque.
Image convert(Queue& queue, const Image& image, int channels, Depth depth);

/// The picture at `depth`, and black wherever its alpha is then 0.
Image withoutHiddenColours(Queue& queue, const Image& image, Depth depth);

/// The picture at `depth`, if there is one and it is finer than its own.
Image deepened(Queue& queue, const Image& image, std::optional<Depth> depth);

/// Applies the sRGB curve to linear colours, after scaling them so that `white` becomes 1.
Image encodeLight(Queue& queue, const Image& image, int channels, Depth depth, float white = 1);
/// Undoes the sRGB curve, into floats.
Image decodeLight(Queue& queue, const Image& image);

/// The alpha channel as a grey picture.
Image alphaOf(Queue& queue, const Image& image, Depth depth);

/// A rectangle of the picture. Where it overhangs it is zero, or with `repeatBorder` the nearest pixel.
Image reframe(Queue& queue, const Image& image, Rect frame, bool repeatBorder = false);

} // namespace flyaway
