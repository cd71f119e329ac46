#include "backdrop.clh"

kernel void plate_distance(IMAGE(photo), IMAGE(plate), IMAGE(distance)) {
    OPEN(photo);
    OPEN(plate);
    OPEN(distance);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= photo.width) return;
    storeFirstFloats(largestOf(minus(loadPixels(photo, x, y).colour, loadPixels(plate, x, y).colour)),
                     floatRow(distance, y) + x, photo.width - x);
}

// The fields of Tint in core/selection/backdrop_plate.hpp.
kernel void plate_tint(IMAGE(photo), IMAGE(plate), const int screen, global float* share, global float* saturation,
                       global float* hue) {
    OPEN(photo);
    OPEN(plate);
    const int x = FIRST_COLUMN, y = ROW, at = y * photo.width + x, count = photo.width - x;
    if (count <= 0) return;
    const Colours colour = loadPixels(photo, x, y).colour, behind = loadPixels(plate, x, y).colour;
    const Floats full = fullExcess(behind, screen);
    const Floats part = most(screenExcess(colour, screen) / full, wedgeShare(colour, behind));
    storeFirstFloats(part, share + at, count);
    storeFirstFloats(part * full / (largestOf(colour) + 0.1f), saturation + at, count);
    const Colours own = chromaOf(colour), wanted = chromaOf(behind);
    const Floats cosine = inner(own, wanted) / sqrt(inner(own, own) * inner(wanted, wanted) + 1e-12f);
    const Floats angle = sqrt(most(2.0f - 2.0f * cosine, 0.0f));
    storeFirstFloats(own.r * wanted.g > own.g * wanted.r ? -angle : angle, hue + at, count);
}
