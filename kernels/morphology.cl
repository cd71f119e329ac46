#include "image.clh"

typedef struct {
    int dx, dy;
    float cover;
} Tap;

// A `sign` of -1 makes it an erosion.
kernel void morphology_dilate(IMAGE(source), global const Tap* taps, const int count, const float sign, IMAGE(result)) {
    OPEN(source);
    OPEN(result);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= source.width) return;
    const Floats own = sign * loadFloats(floatRow(source, y) + x);
    Floats largest = own;
    NO_UNROLL for (int i = 0; i < count; ++i) {
        const Floats other = sign * loadClampedFloats(source, x + taps[i].dx, y + taps[i].dy);
        largest = most(largest, other + (own - other) * (1 - taps[i].cover));
    }
    storeFirstFloats(sign * largest + 0.0f, floatRow(result, y) + x, source.width - x);
}
