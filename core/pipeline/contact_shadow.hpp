#pragma once

#include "pipeline/laid_map.hpp"

namespace flyaway {

/// The opacity of the shadow that a subject has on the ground under an even sky, laid over the photo, which it may
/// overhang. Its border is clear. Each large part of the subject has its own, unless the photo's lower edge cuts it.
/// It is empty if none has. `alpha` is one float channel, and `bounds` the subject's.
LaidMap contactShadow(Queue& queue, const Image& alpha, Rect bounds);

} // namespace flyaway
