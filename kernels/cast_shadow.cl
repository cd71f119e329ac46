#include "backdrop.clh"

// How much darker the plate is than `lit`, a SmoothSurface. The faintest shade is noise, as is any on black.
kernel void shadow_darkening(IMAGE(plate), constant float* lit, IMAGE(darkening)) {
    OPEN(plate);
    OPEN(darkening);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= plate.width) return;
    const Floats full = greyOf(surfaceAt(lit, plate, x, y)), lost = full - greyOf(loadPixels(plate, x, y).colour);
    storeFirstFloats(saturated(least(lost, 2.0f * (lost - 0.015f)) / most(full, 0.05f)), floatRow(darkening, y) + x,
                     plate.width - x);
}

kernel void shadow_enlarge(IMAGE(shadow), const float4 view, IMAGE(opacity)) {
    OPEN(shadow);
    OPEN(opacity);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= opacity.width) return;
    storeFirstFloats(sampleMap(shadow, placeOnMap(shadow, view, opacity, x, y)), floatRow(opacity, y) + x,
                     opacity.width - x);
}
