// Masks whose two sides are not black and white: faint, translucent, or in two colours.
#pragma once

#include <optional>
#include <span>

#include "io/guide_pixels.hpp"

namespace flyaway {

/// Stretches a mask of 8 bits in place, so that the level that it was painted at is full, and its ground is zero.
void stretchLevels(WritablePicture& mask);

/// The two colours of a mask, if all others lie where they meet, as antialiasing and lossy saving leave them.
std::optional<std::array<Colour, 2>> twoColoursOf(const GuidePixels& pixels);

/// How far each pixel is from the background's colour to the subject's. Black is the background, or else index 0
/// of the palette, or else the colour at the border. Throws an Ambiguity if none of these decides.
WritablePicture maskOfColours(const GuidePixels& pixels, std::array<Colour, 2> colours,
                              std::span<const Colour> palette);

/// How far each pixel is from the first colour to the second.
WritablePicture maskBetween(const GuidePixels& pixels, Colour background, Colour subject);

} // namespace flyaway
