#pragma once

#include "flyaway/queue.hpp"

namespace flyaway {

/// The largest value within a disc around each pixel, or for a negative radius the smallest, of one float channel.
/// Soft edges move and stay soft. The disc is round to within 3% of its radius, which may be fractional.
Image dilate(Queue& queue, const Image& image, float radius);

} // namespace flyaway
