#pragma once

#include <optional>

#include "flyaway/queue.hpp"

namespace flyaway {

enum class Filter { Nearest, Bilinear, Bicubic };

struct ResizeOptions {
    Filter filter = Filter::Bicubic;
    bool alignCorners = false;
    /// Widens the filter on each axis that shrinks. Nearest ignores it, so labels never blend.
    bool antialias = true;
    /// The part of the source that the result shows, if not all. It may overhang the picture by less than a result
    /// pixel.
    std::optional<Rect> region;
};

/// Resamples every plane as PyTorch's `interpolate` does (`nearest-exact`, `bilinear`, `bicubic`), at the same depth.
/// A picture with alpha is resized premultiplied, and its alpha is clamped. Other floats keep bicubic's overshoot.
Image resize(Queue& queue, const Image& source, Size size, const ResizeOptions& options = {});

/// What resize() makes of reframe()'s result, without making that. The frame may be far larger than the picture.
Image resizeFrame(Queue& queue, const Image& source, Rect frame, Size size, bool repeatBorder = false);

/// The 1D resize: each row of each plane is a signal of its own.
Image resizeRows(Queue& queue, const Image& source, int length, const ResizeOptions& options = {});

/// The next level of a pyramid. Each pixel covers exactly 2x2, even when a side is odd.
Image halve(Queue& queue, const Image& source, Filter filter);

/// The largest size within `bounds` that has the shape of `size`.
Size fitted(Size size, Size bounds);

/// The size of a small copy: no more than `mostPixels`, and never larger than the picture.
Size workingSize(Size size, size_t mostPixels);

} // namespace flyaway
