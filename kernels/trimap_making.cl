#include "label_runs.clh"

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

kernel void making_labels(IMAGE(draft), IMAGE(painted), global uchar* labels) {
    OPEN(draft);
    OPEN(painted);
    const int left = (int)get_global_id(0) * RUN, y = ROW, width = painted.width;
    if (left >= width) return;
    const long row = sampleIndex(painted, 0, y);
    const float plain = plainValue(draft, painted, left, y);
    if (plain == plain) {
        storeRunUnderPaint(labelsOf(plain), painted.bytes, labels, row + left, width - left);
        return;
    }
    const float v = max((y + 0.5f) * draft.height / painted.height - 0.5f, 0.0f);
    NO_UNROLL for (int x = left; x < min(left + RUN, width); x += LANES) {
        const Floats u = most((toFloats(x + LANE_INDEX) + 0.5f) * ((float)draft.width / width) - 0.5f, 0.0f);
        storeUnderPaint(labelsOf(sampleDraft(draft, u, v)), painted.bytes, labels, row + x, width - x);
    }
}
