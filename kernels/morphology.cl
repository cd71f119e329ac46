#include "flat_tiles.clh"

typedef struct {
    int dx, dy;
    float cover;
} Tap;

INLINE Floats reached(Floats own, Floats other, float cover) {
    return other + (own - other) * (1 - cover);
}

// A `sign` of -1 makes it an erosion. No tap is further away than `reach`.
kernel void morphology_dilate(IMAGE(source), IMAGE(flats), global const Tap* taps, const int count, const int reach,
                              const float sign, IMAGE(result)) {
    OPEN(source);
    OPEN(flats);
    OPEN(result);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= source.width) return;
    global const float* middle = floatRow(source, y) + x;
    const Floats own = sign * loadFloats(middle);
    Floats largest = own;
    if (isFlat(flats, x, y)) {
        // Nothing reaches it.
    } else if (isInside(source, x, y, reach)) {
        NO_UNROLL for (int i = 0; i < count; ++i) {
            const Floats other = sign * loadFloats(middle + taps[i].dy * source.width + taps[i].dx);
            largest = most(largest, reached(own, other, taps[i].cover));
        }
    } else {
        NO_UNROLL for (int i = 0; i < count; ++i) {
            const Floats other = sign * loadClampedFloats(source, x + taps[i].dx, y + taps[i].dy);
            largest = most(largest, reached(own, other, taps[i].cover));
        }
    }
    storeFirstFloats(sign * largest + 0.0f, floatRow(result, y) + x, source.width - x);
}
