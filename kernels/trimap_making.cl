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

INLINE Floats sampleDraft(Image draft, Floats u, float v) {
    const Ints left = toInts(u);
    Floats rows[2];
    UNROLL for (int dy = 0; dy < 2; ++dy) {
        global const float* row = floatRow(draft, min((int)v + dy, draft.height - 1));
        const Floats first = gatherFloats(row, clampInts(left, 0, draft.width - 1));
        const Floats second = gatherFloats(row, clampInts(left + 1, 0, draft.width - 1));
        rows[dy] = first + (second - first) * (u - toFloats(left));
    }
    return rows[0] + (rows[1] - rows[0]) * (v - (int)v);
}

INLINE Ints labelsOf(Floats value) {
    // In numbers, because oclgrind gets this choice wrong on vector masks.
    return toInts(UNKNOWN + (FOREGROUND - UNKNOWN) * onesWhere(value > 0.76f) +
                  (BACKGROUND - UNKNOWN) * onesWhere(value < 0.24f));
}

// Enlarges the draft to labels, under those that are painted. A work-item makes RUN pixels of a row.
#define RUN 64

kernel void making_labels(IMAGE(draft), IMAGE(painted), global uchar* labels) {
    OPEN(draft);
    OPEN(painted);
    const int left = (int)get_global_id(0) * RUN, right = min(left + RUN, painted.width);
    if (left >= right) return;
    const float scale = (float)draft.width / painted.width;
    const float v = max((ROW + 0.5f) * draft.height / painted.height - 0.5f, 0.0f);
    global const float *above = floatRow(draft, (int)v), *below = floatRow(draft, min((int)v + 1, draft.height - 1));
    const int first = max((int)(left * scale) - 1, 0), last = min((int)(right * scale) + 1, draft.width - 1);
    // Nearly all of a draft is plain, which spares the sampling.
    Mask differs = 0;
    NO_UNROLL for (int x = first; x <= last; x += LANES) differs |=
        (loadFloats(above + x) != above[first]) | (loadFloats(below + x) != above[first]);
    const long row = sampleIndex(painted, 0, ROW);
    if (!anyLane(differs)) {
        const uchar16 made = (uchar)((SplitInts){labelsOf(above[first])}).each[0];
        NO_UNROLL for (int x = left; x < right; x += 16) {
            const uchar16 own = loadRow(painted.bytes + row + x);
            storeRow(own == (uchar)UNPAINTED ? made : own, labels + row + x, right - x);
        }
        return;
    }
    NO_UNROLL for (int x = left; x < right; x += LANES) {
        const Floats u = most((toFloats(x + LANE_INDEX) + 0.5f) * scale - 0.5f, 0.0f);
        const Ints own = toInts(loadUchars(painted.bytes + row + x));
        storeFirstUchars(toUchars(own == UNPAINTED ? labelsOf(sampleDraft(draft, u, v)) : own), labels + row + x,
                         right - x);
    }
}
