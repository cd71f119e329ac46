#include "image.clh"
#include "labels.clh"

// A draft of a trimap: 1 where the lowest value nearby is solid in both the mask and the trial matte, 0 where the
// highest is clear in both, and one half elsewhere.
kernel void making_draft(IMAGE(maskLow), global const float* maskHigh, global const float* matteLow,
                         global const float* matteHigh, global float* draft) {
    OPEN(maskLow);
    const int x = FIRST_COLUMN, at = ROW * maskLow.width + x;
    if (x >= maskLow.width) return;
    const Mask solid = (loadFloats(floatRow(maskLow, ROW) + x) > 0.9f) & (loadFloats(matteLow + at) > 0.95f);
    const Mask clear = (loadFloats(maskHigh + at) < 0.1f) & (loadFloats(matteHigh + at) < 0.03f);
    storeFirstFloats(0.5f + 0.5f * (onesWhere(solid) - onesWhere(clear)), draft + at, maskLow.width - x);
}

kernel void making_labels(IMAGE(draft), global const uchar* painted, global uchar* labels) {
    OPEN(draft);
    const int x = FIRST_COLUMN;
    if (x >= draft.width) return;
    const long at = sampleIndex(draft, x, ROW);
    const Floats value = loadSamples(draft, at);
    const Ints made = value > 0.76f ? (Ints)FOREGROUND : value < 0.24f ? (Ints)BACKGROUND : (Ints)UNKNOWN;
    const Ints own = toInts(loadUchars(painted + at));
    storeFirstUchars(toUchars(own == UNPAINTED ? made : own), labels + at, draft.width - x);
}
