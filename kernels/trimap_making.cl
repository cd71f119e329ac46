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

// Bilinear, at places that are no more than a pixel apart.
INLINE Floats sampleDraft(Image draft, Floats u, float v) {
    const SplitInts left = {toInts(u)};
    Floats rows[2];
    UNROLL for (int dy = 0; dy < 2; ++dy) {
        global const float* row = floatRow(draft, min((int)v + dy, draft.height - 1));
        rows[dy] = loadFloats(row + left.each[0]);
        // Nearly all of a draft is plain, which spares the gathering.
        if (!anyLane(rows[dy] != loadFloats(row + left.each[0] + 1))) continue;
        const Floats first = gatherFloats(row, clampInts(left.all, 0, draft.width - 1));
        const Floats second = gatherFloats(row, clampInts(left.all + 1, 0, draft.width - 1));
        rows[dy] = first + (second - first) * (u - toFloats(left.all));
    }
    return rows[0] + (rows[1] - rows[0]) * (v - (int)v);
}

// Enlarges the draft to labels, under those that are painted.
kernel void making_labels(IMAGE(draft), IMAGE(painted), global uchar* labels) {
    OPEN(draft);
    OPEN(painted);
    const int x = FIRST_COLUMN;
    if (x >= painted.width) return;
    const Floats u = most((toFloats(x + LANE_INDEX) + 0.5f) * ((float)draft.width / painted.width) - 0.5f, 0.0f);
    const float v = max((ROW + 0.5f) * draft.height / painted.height - 0.5f, 0.0f);
    const Floats value = sampleDraft(draft, u, v);
    // In numbers, because oclgrind gets this choice wrong on vector masks.
    const Ints made = toInts(UNKNOWN + (FOREGROUND - UNKNOWN) * onesWhere(value > 0.76f) +
                             (BACKGROUND - UNKNOWN) * onesWhere(value < 0.24f));
    const long at = sampleIndex(painted, x, ROW);
    const Ints own = toInts(loadUchars(painted.bytes + at));
    storeFirstUchars(toUchars(own == UNPAINTED ? made : own), labels + at, painted.width - x);
}
