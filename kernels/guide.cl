#include "guide.clh"
#include "image.clh"

// The grid covers the margin too.
kernel void guide_pack(IMAGE(photo), global const uchar* labels, GUIDE(guide)) {
    OPEN(photo);
    OPEN_GUIDE(guide);
    if (FIRST_COLUMN >= guide.pitch) return;
    const int x = FIRST_COLUMN - GUIDE_MARGIN, y = ROW - GUIDE_MARGIN;

    Ints label = OUTSIDE;
    if (x >= 0 && x < guide.width && y >= 0 && y < guide.height) {
        label = toInts(loadUchars(labels + (long)y * guide.width + x));
        label = label == UNPAINTED ? (Ints)UNKNOWN : label;
        label = x + LANE_INDEX < guide.width ? label : (Ints)OUTSIDE;
    }
    const Ints colour = packColour(loadClampedPixels(photo, x, y).colour);
    storeInts(withLabel(colour, label), guide.origin + y * guide.pitch + x);
}
