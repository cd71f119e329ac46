#include "band.clh"
#include "image.clh"
#include "labels.clh"

INLINE int sumOf(short16 values) {
    const short8 eight = values.lo + values.hi;
    const short4 four = eight.lo + eight.hi;
    return four.x + four.y + four.z + four.w;
}

INLINE int largestOf(short16 values) {
    const short8 eight = max(values.lo, values.hi);
    const short4 four = max(eight.lo, eight.hi);
    return max(max(four.x, four.y), max(four.z, four.w));
}

// Whether a whole tile has one known label, as most have, and so have the pixels above it and to its left.
INLINE bool isPlain(Image labels, int left, int top) {
    if (left == 0 || top == 0 || left + TILE > labels.width || top + TILE > labels.height) return false;
    global const uchar* from = labels.bytes + sampleIndex(labels, left, top - 1);
    const uchar16 first = *from;
    char16 differs = ~areKnown(first);
    NO_UNROLL for (int row = -1; row < TILE; ++row, from += labels.width) {
        readAhead(from);
        differs |= (loadRow(from) != first) | (loadRow(from - 1) != first);
    }
    return !anyInRow(differs);
}

// One work-item a tile. It writes a TileCensus of flyaway/trimap.hpp.
kernel void trimap_census(IMAGE(labels), global int4* census) {
    OPEN(labels);
    const int columns = (labels.width + TILE - 1) / TILE, tileX = get_global_id(0), tileY = get_global_id(1);
    if (tileX >= columns) return;
    if (isPlain(labels, tileX * TILE, tileY * TILE)) {
        const int last = TILE * TILE - 1;
        const bool isForeground = labels.bytes[sampleIndex(labels, tileX * TILE, tileY * TILE)] == FOREGROUND;
        census[tileY * columns + tileX] = isForeground ? (int4)(0, 0, last, -1) : (int4)(0, 0, -1, last);
        return;
    }
    const short16 column = convert_short16(ROW_PLACES);
    const short16 inside = column < (short)min(TILE, labels.width - tileX * TILE);
    const int rows = min(TILE, labels.height - tileY * TILE);

    short16 unknown = 0, outline = 0, foreground = -1, background = -1, above = 0;
    for (int row = -1; row < rows; ++row) {
        global const uchar* from = labels.bytes + sampleIndex(labels, tileX * TILE, max(tileY * TILE + row, 0));
        const short16 label = convert_short16(loadRow(from));
        const short16 isForeground = inside & (label == (short)FOREGROUND);
        const short16 isBackground = inside & (label == (short)BACKGROUND);
        const short16 isUnknown = inside & ~(isForeground | isBackground);
        if (row >= 0) {
            const short16 place = column + (short)(row * TILE);
            foreground = isForeground ? place : foreground;
            background = isBackground ? place : background;
            unknown -= isUnknown;
            const uchar left = from[tileX > 0 ? -1 : 0];
            const short leftIsUnknown = left == FOREGROUND || left == BACKGROUND ? 0 : -1;
            const short16 beside = (short16)(leftIsUnknown, isUnknown.s012, isUnknown.s3456, isUnknown.s789abcde);
            outline -= (isUnknown ^ above) + (inside & (isUnknown ^ beside));
        }
        above = isUnknown;
    }
    census[tileY * columns + tileX] =
        (int4)(sumOf(unknown), sumOf(outline), largestOf(foreground), largestOf(background));
}

// Foreground is white, background black, and the rest `unknownValue`, or as in the matte `between` if there is one.
kernel void trimap_draw(IMAGE(labels), const float unknownValue, IMAGE(between), IMAGE(result)) {
    OPEN(labels);
    OPEN(between);
    OPEN(result);
    const int x = FIRST_COLUMN;
    if (x >= labels.width) return;
    const long index = sampleIndex(labels, x, ROW);
    const Ints label = toInts(loadUchars(labels.bytes + index));
    Floats rest = unknownValue;
    if (between.width > 0 && anyLane(!isKnown(label))) rest = loadFloats(floatRow(between, ROW) + x);
    const Floats value = label == FOREGROUND ? (Floats)1.0f : label == BACKGROUND ? (Floats)0.0f : rest;
    storeSamples(value, result, index, labels.width - x);
}

// A pixel of the smaller trimap is known where all the pixels that it overlaps agree, or with `keepsThin` all the known
// ones. Labels are bits: FOREGROUND | BACKGROUND is UNKNOWN. A work-item makes a tile's row.
kernel void trimap_halve(IMAGE(labels), const int keepsThin, IMAGE(halved)) {
    OPEN(labels);
    OPEN(halved);
    const int x = (int)get_global_id(0) * TILE, y = ROW;
    if (x >= halved.width) return;
    const char16 hasOdd = ROW_PLACES < (char)min(labels.width / 2 - x, TILE);
    const uchar16 doubt = (uchar)(keepsThin ? UNPAINTED : UNKNOWN);
    uchar16 seen = 0;
    for (int dy = 0; dy < 2; ++dy) {
        global const uchar* row = labels.bytes + sampleIndex(labels, 2 * x, min(2 * y + dy, labels.height - 1));
        const uchar16 first = loadRow(row), second = loadRow(row + TILE);
        const uchar16 even = (uchar16)(first.even, second.even);
        const uchar16 odd = hasOdd ? (uchar16)(first.odd, second.odd) : even;
        seen |= (areKnown(even) ? even : doubt) | (areKnown(odd) ? odd : doubt);
    }
    storeRow(seen, halved.bytes + sampleIndex(halved, x, y), halved.width - x);
}
