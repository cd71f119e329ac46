#include "guide.clh"
#include "image.clh"

// The grid starts at `corner`, and covers the margin too.
kernel void guide_pack(IMAGE(photo), global const uchar* labels, const int2 corner, GUIDE(guide)) {
    OPEN(photo);
    OPEN_GUIDE(guide);
    if (FIRST_COLUMN >= guide.pitch) return;
    const int x = corner.x + FIRST_COLUMN, y = corner.y + ROW;

    Ints label = OUTSIDE;
    if (x >= 0 && x < guide.width && y >= 0 && y < guide.height) {
        label = toInts(loadUchars(labels + (long)y * guide.width + x));
        label = label == UNPAINTED ? (Ints)UNKNOWN : label;
        label = x + LANE_INDEX < guide.width ? label : (Ints)OUTSIDE;
    }
    const Ints colour = packColour(loadClampedPixels(photo, x, y).colour);
    storeInts(withLabel(colour, label), guideValues + ROW * guide.pitch + FIRST_COLUMN);
}
