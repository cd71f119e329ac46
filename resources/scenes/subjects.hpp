// Things to cut out. Each is drawn over a layer, in the colours of an opaque texture of the same size.
#pragma once

#include "scenes/layer.hpp"

namespace flyaway::scenes {

/// The coverage of a lumpy solid, with limbs or holes at times.
Field randomBody(Random& random, Size size, Position centre, float radius);

/// Darkens or brightens a texture toward the body's outline, as light from one side does.
void lightBody(Random& random, Layer& texture, const Field& body, float scale);

/// Mottles a drawn subject with small shadows and highlights.
void weather(Random& random, Layer& layer, float scale);

void drawBody(Layer& layer, const Field& body, const Layer& texture);

/// Lengths are in pixels and angles in radians.
struct Coat {
    float length = 20;
    float width = 0.6F;
    /// Strands for each pixel of outline.
    float density = 3;
    int strandsInTuft = 6;
    /// The radius of a tuft at its root, and the factor by which that has changed at the tip.
    float tuftRadius = 2;
    float tuftSpread = 1;
    /// How far tufts point away from straight out.
    float scatter = 0.4F;
    /// How far strands wander, and how tightly they curl, over their length.
    float frizz = 0.4F;
    float curl = 0;
    /// The direction in which the coat is combed, and how strongly, from 0 to 1.
    float combAngle = 0;
    float comb = 0;
    /// How much strands differ in brightness, and how much brighter they get at the tip.
    float contrast = 0.3F;
    float tipGain = 1;
    /// The share of a strand that catches the light, and how much darker the deepest strands are.
    float glints = 0;
    float shadow = 0;
    /// How much length and density vary around the body.
    float patchiness = 0.3F;
    /// How far tufts start turned from straight out, and how strongly they bend to keep that angle to the outline.
    float sweep = 0;
    float cling = 0;
    /// The radius of the ringlets that tufts wind in.
    float ringlet = 0;
    /// How deep in the body tufts may start, against their length.
    float burial = 1;
};

Coat randomFuzz(Random& random, float scale);
Coat randomFur(Random& random, float scale);
Coat randomLongHair(Random& random, float scale);
Coat randomFlyaways(Random& random, float scale);
/// Human hair, which lies along the head: cropped, sleek, wavy or curly.
Coat randomHairstyle(Random& random, float scale);
/// The locks and the single hairs that stand out from it.
Coat looseLocksOf(Random& random, Coat style);
Coat straysOf(Random& random, Coat style);

/// Grows strands from the rim of a body.
void drawCoat(Random& random, Layer& layer, const Field& body, const Layer& texture, const Coat& coat);

/// Stems with leaves or petals.
void drawPlant(Random& random, Layer& layer, Position centre, const Layer& texture, float scale);
/// Wicker, wires and branches.
void drawTangle(Random& random, Layer& layer, Position centre, const Layer& texture, float scale);
/// A mesh, and a translucent cloth with folds. Each fills an outline.
void drawNet(Random& random, Layer& layer, const Field& outline, const Layer& texture, float scale);
void drawVeil(Random& random, Layer& layer, const Field& outline, const Layer& texture, float scale);

} // namespace flyaway::scenes
