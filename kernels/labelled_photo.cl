#include "image.clh"
#include "labelled_photo.clh"

// The grid starts at `corner`, and covers the margin too.
kernel void labelled_pack(IMAGE(photo), global const uchar* labels, const int2 corner, LABELLED(labelled)) {
    OPEN(photo);
    OPEN_LABELLED(labelled);
    if (FIRST_COLUMN >= labelled.pitch) return;
    const int x = corner.x + FIRST_COLUMN, y = corner.y + ROW;

    Ints label = OUTSIDE;
    if (x >= 0 && x < labelled.width && y >= 0 && y < labelled.height) {
        label = toInts(loadUchars(labels + (long)y * labelled.width + x));
        label = label == UNPAINTED ? (Ints)UNKNOWN : label;
        label = x + LANE_INDEX < labelled.width ? label : (Ints)OUTSIDE;
    }
    const Ints colour = packColour(loadClampedPixels(photo, x, y).colour);
    storeInts(withLabel(colour, label), labelledValues + ROW * labelled.pitch + FIRST_COLUMN);
}
