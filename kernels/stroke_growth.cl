#include "lanes.clh"

#define FEATURES 6
#define PATCHES_IN_ROW 256

// For each patch, the sums of two weights over all patches, by how alike they are. `features` has a plane each for
// three colours, texture, x and y, scaled so that a distance of 1 is large. Planes are `pitch` floats long.
kernel void strokes_density(global const float* features, global const float2* weights, const int count,
                            const int pitch, global float* sums) {
    const int first = ROW * PATCHES_IN_ROW + FIRST_COLUMN;
    if (first >= count) return;
    Floats own[FEATURES], foreground = 0, background = 0;
    UNROLL for (int f = 0; f < FEATURES; ++f) own[f] = loadFloats(features + f * pitch + first);
    for (int other = 0; other < count; ++other) {
        const float2 weight = weights[other];
        if (weight.x + weight.y == 0) continue;
        Floats unlike = 1.0f, far = 1.0f;
        UNROLL for (int f = 0; f < 4; ++f) unlike += squared(own[f] - features[f * pitch + other]);
        UNROLL for (int f = 4; f < FEATURES; ++f) far += squared(own[f] - features[f * pitch + other]);
        const Floats alike = (1.0f + 0.1f * far * far) / (unlike * unlike * unlike * far * far);
        foreground += alike * weight.x;
        background += alike * weight.y;
    }
    storeFloats(foreground, sums + first);
    storeFloats(background, sums + pitch + first);
}
