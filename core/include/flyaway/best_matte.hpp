#pragma once

#include "flyaway/matte_options.hpp"
#include "flyaway/trimap.hpp"

namespace flyaway {

/// The Best matte: one float channel, exactly 0 and 1 on known pixels. The trimap needs both kinds of them.
///
/// The coarsest level is sampled, corrected by the base network, and propagated. Finer ones get the detail network.
Image bestMatte(Queue& queue, const Image& photo, const Trimap& trimap, const MatteOptions& options = {});

} // namespace flyaway
