#pragma once

#include "flyaway/queue.hpp"

namespace flyaway {

/// One float for each tile of a picture of one float channel: the value of all pixels within `reach` pixels of the
/// tile, or a NaN if they differ. Most of a matte is flat, and a filter need not look at the neighbours there.
Image flatTiles(Queue& queue, const Image& image, int reach);

} // namespace flyaway
