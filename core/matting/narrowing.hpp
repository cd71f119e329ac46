// Most of a wide unknown band is solid or clear, and a matte of half the size shows where.
#pragma once

#include "matting/level.hpp"

namespace flyaway {

/// The trimap, known also on the tiles where a matte of half the size is exactly 0 or 1 throughout.
Trimap narrowed(Queue& queue, const Trimap& trimap, const Image& coarseMatte);

/// Calls `solve`. A band that is wider than rays and the network can see across would come out hazy, and is first
/// narrowed by a solve at half the size. Tiles in which the photo shows a fine line are not given to the background by
/// that.
Image solveWithinReach(Queue& queue, const Level& level, const LevelSolver& solve);

} // namespace flyaway
