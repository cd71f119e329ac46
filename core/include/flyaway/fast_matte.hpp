#pragma once

#include "flyaway/matte_options.hpp"
#include "flyaway/trimap.hpp"

namespace flyaway {

/// The Fast matte: one float channel, exactly 0 and 1 on known pixels. The trimap needs both kinds of them.
///
/// The coarsest level is sampled. On finer ones each pixel is projected onto the line between its enlarged colours.
Image fastMatte(Queue& queue, const Image& photo, const Trimap& trimap, const MatteOptions& options = {});

} // namespace flyaway
