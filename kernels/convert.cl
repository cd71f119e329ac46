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
    if (x < source.width)
        storeSamples(loadPixels(source, x, ROW).alpha, result, sampleIndex(result, x, ROW), result.width - x);
}

kernel void convert_clear_hidden(IMAGE(source), IMAGE(result)) {
    OPEN(source);
    OPEN(result);
    if (FIRST_COLUMN >= source.width) return;
    Pixels pixels = loadPixels(source, FIRST_COLUMN, ROW);
    pixels.colour = either(storedAsClear(pixels.alpha, result.depth), greys(0), pixels.colour);
    storePixels(pixels, result, FIRST_COLUMN, ROW);
}

kernel void convert_curve(IMAGE(source), const int encode, const float gain, IMAGE(result)) {
    OPEN(source);
    OPEN(result);
    if (FIRST_COLUMN >= source.width) return;
    Pixels pixels = loadPixels(source, FIRST_COLUMN, ROW);
    pixels.colour = encode ? fromBlending(scaled(pixels.colour, gain), true) : toBlending(pixels.colour, true);
    storePixels(pixels, result, FIRST_COLUMN, ROW);
}

kernel void convert_reframe(IMAGE(source), const int2 corner, const int repeatBorder, IMAGE(result)) {
    OPEN(source);
    OPEN(result);
    if (FIRST_COLUMN >= result.width) return;
    const int x = FIRST_COLUMN + corner.x, y = ROW + corner.y;
    Pixels pixels = loadClampedPixels(source, x, y);
    if (!repeatBorder) {
        const Mask inside = insidePicture(source, x, y);
        pixels = (Pixels){either(inside, pixels.colour, greys(0)), inside ? pixels.alpha : (Floats)0.0f};
    }
    storePixels(pixels, result, FIRST_COLUMN, ROW);
}
