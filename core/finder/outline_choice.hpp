// Which of SAM's four masks a user means, and where to cut it.
#pragma once

#include "finder/sam_decoder.hpp"

namespace flyaway {

/// From 0 to 1: how little the area changes with the level at which the logits are cut.
float steadinessOf(const Picture& logits);

/// Each gives logits that are positive on the object, without faint holes and specks.
/// For one click, `step` 0 is the whole object, and later ones are smaller parts.
Picture logitsOfClick(const SamMasks& masks, int step);
Picture logitsOfBox(const SamMasks& masks);
/// For one that is chosen otherwise. Of the masks that come of correcting an earlier one, it is the first.
Picture logitsOfMask(const SamMasks& masks, int mask);

/// Without the pieces that do not hang together with the one at `cell`, if there is one there.
Picture pieceAt(const Picture& logits, Point cell);

} // namespace flyaway
