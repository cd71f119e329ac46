#include "image.clh"

// The logits are enlarged before they are cut, so that the outline falls between their pixels.
kernel void outline_mask(IMAGE(logits), IMAGE(mask)) {
    OPEN(logits);
    OPEN(mask);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= mask.width) return;
    const Floats across = (toFloats(x + LANE_INDEX) + 0.5f) * ((float)logits.width / mask.width) - 0.5f;
    const float down = clamp((y + 0.5f) * logits.height / mask.height - 0.5f, 0.0f, logits.height - 1.0f);
    const Ints left = floorToInts(across);
    const Floats share = across - toFloats(left);
    Floats logit = 0.0f;
    UNROLL for (int below = 0; below < 2; ++below) {
        global const float* row = floatRow(logits, min((int)down + below, logits.height - 1));
        const Floats first = gatherFloats(row, clampInts(left, 0, logits.width - 1));
        const Floats second = gatherFloats(row, clampInts(left + 1, 0, logits.width - 1));
        logit += (first + (second - first) * share) * (below ? down - (int)down : 1 - (down - (int)down));
    }
    storeSamples(onesWhere(logit > 0.0f), mask, sampleIndex(mask, x, y), mask.width - x);
}
