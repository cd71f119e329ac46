// Changes to a picture of one 8-bit channel. Each returns the pixels that it may have changed.
#pragma once

#include <span>

#include "flyaway/picture.hpp"

namespace flyaway {

/// Where a round brush is, and how large.
struct Dab {
    Position centre;
    float radius = 1;
};

/// Sets every pixel that the brush passes over on its way. However small the brush, the line has no gaps.
Rect paintLine(WritablePicture& plane, Dab from, Dab to, uint8_t value);

/// Moves pixels from their value in `before` by up to `change`, less toward the rim of the brush.
/// Going over a place again within one stroke adds nothing.
Rect paintSoftLine(WritablePicture& plane, const Picture& before, Dab from, Dab to, int change);

/// Sets the area of one value around a pixel, as far as it is connected through sides.
Rect floodFill(WritablePicture& plane, Point start, uint8_t value);

/// Sets what a closed outline leaves outside.
Rect fillOutside(WritablePicture& plane, std::span<const Position> outline, uint8_t value);

/// The bounds of the pixels, within a region, in which two such pictures differ.
Rect changedBounds(const Picture& a, const Picture& b, Rect within);

} // namespace flyaway
