#pragma once

#include "flyaway/queue.hpp"

namespace flyaway {

/// Grows foreground and background from painted labels, which need both kinds. `photo` is 8-bit RGB, of about 0.1
/// megapixels. The result is one float channel: 1 for foreground, 0 for background, and one half where a label's
/// strength, from 0 to 1, is below `leastStrength`.
Picture growStrokes(Queue& queue, const Picture& photo, const Picture& painted, float leastStrength);

} // namespace flyaway
