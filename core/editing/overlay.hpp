// What is laid over the view: a picture of the canvas's size, of premultiplied 0xAARRGGBB.
#pragma once

#include "editing/view.hpp"

namespace flyaway {

/// Each of these returns `above`, which may be missing, with something more underneath it.

/// `mask` is one float channel that covers the photo. Where it is positive it is tinted, and outlined.
Image withHighlight(Queue& queue, const Image& above, const Image& mask, Size photo, const View& view);

/// Tints where the last channel of a plane of 8 bits differs from `blank`.
Image withTouchUp(Queue& queue, const Image& above, const Image& plane, uint8_t blank, const View& view);

/// Compiles their kernels ahead of the first frame.
void preloadOverlay(Queue& queue);

} // namespace flyaway
