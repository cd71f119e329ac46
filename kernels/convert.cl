#include "image.clh"

kernel void convert_pixels(IMAGE(source), IMAGE(result)) {
    OPEN(source);
    OPEN(result);
    if (FIRST_COLUMN < source.width) storePixels(loadPixels(source, FIRST_COLUMN, ROW), result, FIRST_COLUMN, ROW);
}

kernel void convert_alpha(IMAGE(source), IMAGE(result)) {
    OPEN(source);
    OPEN(result);
    const int x = FIRST_COLUMN;
    if (x < source.width) storeSamples(loadPixels(source, x, ROW).alpha, result, sampleIndex(result, x, ROW), result.width - x);
}

// The grid runs over samples, not pixels.
kernel void convert_reframe(IMAGE(source), const int2 corner, IMAGE(result)) {
    OPEN(source);
    OPEN(result);
    const int sample = FIRST_COLUMN, length = result.width * result.channels, sourceLength = source.width * source.channels;
    if (sample >= length) return;
    const int from = sample + corner.x * source.channels, y = ROW + corner.y;
    Floats value = 0;
    if (y >= 0 && y < source.height) {
        const long row = sampleIndex(source, 0, y);
        const Ints inside = clampInts(from + LANE_INDEX, 0, sourceLength - 1);
        value = from >= 0 && from < sourceLength ? loadSamples(source, row + from) : gatherSamples(source, row, inside);
        value = inside == from + LANE_INDEX ? value : (Floats)0.0f;
    }
    storeSamples(value, result, sampleIndex(result, 0, ROW) + sample, length - sample);
}
