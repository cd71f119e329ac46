// Random subjects and backgrounds, before any camera.
#pragma once

#include "scenes/textures.hpp"

namespace flyaway::scenes {

Field alphaOf(const Layer& subject);

/// Takes `other` where a smooth random field is high.
void blendRegions(Random& random, Layer& layer, const Layer& other, float hardness, float finest, float scale);

/// One or two materials, in focus.
Layer randomBackground(Random& random, Size size, const Palette& palette, float scale);

/// Draws a solid, a furry or hairy thing, a plant, wicker, a net or a veil.
void drawRandomPart(Random& random, Layer& subject, const Palette& palette, float scale);

/// Draws part of a head of human hair, with skin or cloth beside it at times.
void drawRandomHead(Random& random, Layer& subject, float scale);

} // namespace flyaway::scenes
