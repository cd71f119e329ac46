#include "enlarge.clh"

kernel void infill_weigh(IMAGE(colours), IMAGE(weights), IMAGE(weighted)) {
    OPEN(colours);
    OPEN(weights);
    OPEN(weighted);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= colours.width) return;
    storePixels((Pixels){loadPixels(colours, x, y).colour, loadFloats(floatRow(weights, y) + x)}, weighted, x, y);
}

// A level over the filled level above it, if there is one.
kernel void infill_push(IMAGE(weighted), IMAGE(coarse), const float gain, IMAGE(filled)) {
    OPEN(weighted);
    OPEN(coarse);
    OPEN(filled);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= weighted.width) return;
    Pixels own = loadPixels(weighted, x, y);
    if (coarse.width > 0) own.colour = between(loadEnlarged(coarse, x, y), own.colour, saturated(gain * own.alpha));
    storePixels(own, filled, x, y);
}
