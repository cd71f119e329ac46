// Most of a wide unknown band is solid or clear, and a matte of half the size shows where.
#pragma once

#include "flyaway/trimap.hpp"

namespace flyaway {

/// The labels, known also on the tiles where a matte of half the size is exactly 0 or 1 throughout.
Trimap narrowed(Queue& queue, const Image& labels, const Image& coarseMatte);

/// The same on the `wide` tiles alone, where haze counts as 0 or 1 too. Tiles in which the photo shows a fine line are
/// not given to the background.
Trimap narrowedWhereWide(Queue& queue, const Image& labels, const Image& coarseMatte, const Image& photo,
                         const TileSet& wide);

} // namespace flyaway
