#pragma once

#include "scenes/layer.hpp"

namespace flyaway::scenes {

/// A few opaque colours that one material is made of.
using Palette = std::vector<Rgba>;

Rgba randomColour(Random& random);
Palette randomPalette(Random& random);
/// The colour, a little off in hue and more so in brightness.
Rgba varied(Random& random, Rgba colour, float amount);
Rgba pick(Random& random, const Palette& palette);

/// Dead leaves: overlapping patches of every size.
Layer patchTexture(Random& random, Size size, const Palette& palette, float scale);

/// Any opaque material: plain, cloudy, patchy, striped or grassy, with grain and uneven light.
/// `scale` multiplies the size of its features.
Layer randomTexture(Random& random, Size size, const Palette& palette, float scale);

/// Multiplies the brightness by exp(strength * field).
void shade(Layer& layer, const Field& field, float strength);

} // namespace flyaway::scenes
