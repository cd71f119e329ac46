// Changes to a picture of 8 bits, which has one channel unless more are spoken of. Each returns the pixels that it may
// have changed.
#pragma once

#include <span>
#include <vector>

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

/// Both run from 0 to 1. Hardness is the share of the radius within which the paint is even.
struct Tip {
    float hardness = 1;
    float opacity = 1;
};

/// How much paint a stroke has put on each pixel. It starts empty, and takes memory for the rows that are painted.
using StrokeCover = std::vector<std::vector<uint8_t>>;

/// Lays a colour over `before`, which has one channel more than the colour, for straight alpha.
/// Going over a place again within one stroke adds nothing.
Rect paintLayer(WritablePicture& layer, const Picture& before, StrokeCover& cover, Dab from, Dab to, Tip tip,
                std::span<const uint8_t> colour);

/// Takes the last channel from its value in `before` back to `blank`. A pixel that gets there is blank in all channels.
Rect eraseLine(WritablePicture& plane, const Picture& before, Dab from, Dab to, float hardness, uint8_t blank);

/// Whether eraseLine() could find anything to do. The plane may be missing.
bool hasPaint(const Picture& plane, Dab from, Dab to, uint8_t blank);

/// Sets the area of one value around a pixel, as far as it is connected through sides.
Rect floodFill(WritablePicture& plane, Point start, uint8_t value);

/// Sets the pixels of value 0 that a closed outline leaves outside.
Rect fillOutside(WritablePicture& plane, std::span<const Position> outline, uint8_t value);

/// The bounds of the pixels, within a region, in which two such pictures differ.
Rect changedBounds(const Picture& a, const Picture& b, Rect within);

} // namespace flyaway
