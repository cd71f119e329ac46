#include "backdrop.clh"

// Each cell's colour with a weight, which falls steeply with alpha. So a lock that is nowhere solid still takes the
// colour of its densest part. Large cells are sampled at every other pixel or fewer.
kernel void recolour_solid(IMAGE(colours), IMAGE(matte), const int cell, IMAGE(weighted)) {
    OPEN(colours);
    OPEN(matte);
    OPEN(weighted);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= weighted.width) return;
    const int stride = (cell + 3) / 4;
    Colours sum = greys(0);
    Floats total = 0, cover = 0;
    float count = 0;
    NO_UNROLL for (int dy = stride / 2; dy < cell; dy += stride) {
        const int row = min(y * cell + dy, matte.height - 1);
        NO_UNROLL for (int dx = stride / 2; dx < cell; dx += stride) {
            ++count;
            const Ints at = clampInts((x + LANE_INDEX) * cell + dx, 0, matte.width - 1);
            const Floats alpha = gatherFloats(floatRow(matte, row), at);
            if (!anyLane(alpha > 0.0f)) continue;
            const Colours colour = gatherPixels(colours, at, row).colour;
            const Mask counts = areOrdinary(colour);
            const Floats weight = counts ? squared(squared(squared(squared(alpha)))) : (Floats)0.0f;
            sum = plusScaled(sum, either(counts, colour, greys(0)), weight);
            total += weight;
            cover += alpha;
        }
    }
    // Solid pixels among soft ones are often tinged themselves.
    const Floats trust = 0.3f * total / count * squared(squared(squared(cover / count)));
    storePixels((Pixels){scaled(sum, 1.0f / most(total, 1e-20f)), trust}, weighted, x, y);
}

INLINE Floats lightnessOf(Colours c) {
    return 0.3f * c.r + 0.59f * c.g + 0.11f * c.b;
}

// The paint at another lightness, paled as far as it must be to stay within `top`.
INLINE Colours atLightness(Colours paint, Floats lightness, Floats top) {
    const Floats own = lightnessOf(paint);
    const Colours tinge = scaled(minus(paint, greys(own)), least(lightness / most(own, 1e-4f), 1.5f));
    const Floats room = (top - lightness) / most(most(tinge.r, most(tinge.g, tinge.b)), 1e-6f);
    return plusScaled(greys(lightness), tinge, least(room, 1.0f));
}

kernel void recolour_apply(IMAGE(colours), IMAGE(matte), IMAGE(solid), const float4 view, const float decontaminate,
                           IMAGE(paint), const int linear, IMAGE(result)) {
    OPEN(colours);
    OPEN(matte);
    OPEN(solid);
    OPEN(paint);
    OPEN(result);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= colours.width) return;
    Pixels pixels = loadPixels(colours, x, y);
    const Floats alpha = loadFloats(floatRow(matte, y) + x);
    // What is clear in a cut-out stays black.
    const Mask soft = (pixels.alpha > 0.0f) & (alpha < 1.0f);
    if (solid.width > 0 && anyLane(soft)) {
        const Colours nearby = sampleColours(solid, placeOnMap(solid, view, colours, x, y));
        const Colours pulled = between(pixels.colour, nearby, decontaminate * ramp(alpha, 1.0f, 0.85f));
        pixels.colour = either(soft, pulled, pixels.colour);
    }
    if (paint.width > 0) {
        const Pixels painted = loadPixels(paint, x, y);
        const Mask covered = (pixels.alpha > 0.0f) & (painted.alpha > 0.0f);
        if (anyLane(covered)) {
            const Colours colour = toBlending(painted.colour, linear);
            const Floats lightness = sqrt(most(lightnessOf(pixels.colour) * lightnessOf(colour), 0.0f));
            const Colours wanted =
                between(atLightness(colour, lightness, most(lightness, 1.0f)), colour, ramp(alpha, 1.0f, 0.6f));
            pixels.colour = either(covered, between(pixels.colour, wanted, painted.alpha), pixels.colour);
        }
    }
    storePixels(pixels, result, x, y);
}
