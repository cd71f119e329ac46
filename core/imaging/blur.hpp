#pragma once

#include "flyaway/queue.hpp"

namespace flyaway {

/// A wide Gaussian or disc blur, made on a smaller copy where that cannot be seen.
Image wideBlur(Queue& queue, const Image& image, float radius, bool disc);

} // namespace flyaway
