#include "backdrop.clh"

typedef struct {
    Floats colour, chroma;
} Slopes;

INLINE Slopes slopesOf(Image image, int x, int y) {
    Floats colour = 0, grey = 0;
    NO_UNROLL for (int dy = 0; dy < 2; ++dy) {
        const Colours step = minus(loadClampedPixels(image, x + 1 - dy, y + dy).colour,
                                   loadClampedPixels(image, x - 1 + dy, y - dy).colour);
        colour += inner(step, step) * (1.0f / 12);
        grey += squared(greyOf(step)) * (1.0f / 4);
    }
    return (Slopes){sqrt(colour), sqrt(most(colour - grey, 0.0f))};
}

// An outline is steeper in a slightly blurred copy than in a much blurred one, while a shadow's slope is the same in
// both. An outline that is out of focus still counts a little, and more so where the chroma changes.
kernel void survey_edges(IMAGE(fine), IMAGE(coarse), const float chromaWeight, IMAGE(edges)) {
    OPEN(fine);
    OPEN(coarse);
    OPEN(edges);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= fine.width) return;
    const Slopes near = slopesOf(fine, x, y), wide = slopesOf(coarse, x, y);
    const Floats sharp = most(near.colour - 1.5f * wide.colour, 0.0f);
    const Floats soft = most(0.1f * near.colour, chromaWeight * (least(near.chroma, wide.chroma) - 0.004f));
    storeFirstFloats(sharp + soft, floatRow(edges, y) + x, fine.width - x);
}

// A crease or a shadow keeps the screen's hue and saturation.
INLINE Floats evidenceOnScreen(Colours colour, Colours screen, Floats light, float slack) {
    const Colours own = chromaOf(colour), wanted = chromaOf(screen);
    const Floats strength = inner(wanted, wanted) + 1e-4f, along = inner(own, wanted) / strength;
    const Colours across = plusScaled(own, wanted, -along);
    const Floats hue = sqrt(inner(across, across) / strength) / most(along, 0.05f) / slack;
    const Floats paleness = (1.0f - along / most(light, 0.05f)) / slack;
    const Floats like = ramp(hue, 0.25f, 0.15f) * ramp(paleness, 0.35f, 0.2f) * ramp(light, 0.3f, 0.5f);
    const Floats unlike = most(most(ramp(hue, 0.35f, 0.6f), ramp(paleness, 0.45f, 0.7f)), ramp(light, 0.22f, 0.1f));
    return 0.5f * unlike - 0.1f * like + 0.003f;
}

// Almost any dull colour could be a shadow, which the subject tints, so the edges have to decide.
INLINE Floats evidenceOnSweep(Colours colour, Colours sweep, Floats light, float slack) {
    // Light that bounces about in a shadow deepens the backdrop's own tint.
    const Colours own = chromaOf(colour), usual = chromaOf(sweep);
    const Floats depth = most(least(inner(own, usual) / (inner(usual, usual) + 1e-6f), 1.5f), least(light, 2.5f));
    const Colours cast = plusScaled(own, usual, -depth);
    const Floats tint = sqrt(inner(cast, cast) / 3) / (greyOf(colour) + 0.1f) / slack;
    const Floats away = largestOf(minus(colour, sweep)) / slack;
    return 0.0005f + 0.003f * ramp(away, 0.02f, 0.1f) + 0.2f * ramp(tint, 0.22f, 0.5f) +
           0.01f * ramp(light, 0.25f, 0.1f) * ramp(away, 0.1f, 0.3f);
}

// What it costs to call a pixel backdrop, in pixels of an outline that has no edge to follow. It is negative where the
// pixel looks like nothing else. `fit` is a SmoothSurface, and `slack` the tolerance against its default.
kernel void survey_evidence(IMAGE(photo), constant float* fit, const int screen, const float slack, IMAGE(evidence)) {
    OPEN(photo);
    OPEN(evidence);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= photo.width) return;
    const Colours expected = surfaceAt(fit, photo, x, y);
    const Colours colour = loadPixels(photo, x, y).colour;
    const Floats light = (greyOf(colour) + 0.01f) / (greyOf(expected) + 0.01f);
    storeFirstFloats(screen != NO_SCREEN ? evidenceOnScreen(colour, expected, light, slack)
                                         : evidenceOnSweep(colour, expected, light, slack),
                     floatRow(evidence, y) + x, photo.width - x);
}
