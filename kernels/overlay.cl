// Builds what is laid over the view, from the top down, as premultiplied 0xAARRGGBB. Colours run from 0 to 255.
#include "image.clh"

INLINE void storeUnder(global const int* above, Colours colour, Floats alpha, Image target, int x, int y) {
    const long index = (long)y * target.width + x;
    const Ints over = above ? loadInts(above + index) : (Ints)0;
    const Floats share = alpha * (1.0f - toFloats(over >> 24 & 255) * (1.0f / 255));
    // Rounding down leaves no carry from one channel to the next.
    const Ints added = toInts(share * 255.0f) << 24 | toInts(share * colour.r) << 16 | toInts(share * colour.g) << 8 |
                       toInts(share * colour.b);
    storeFirstInts(asInts(asUints(over) + asUints(added)), (global int*)target.bytes + index, target.width - x);
}

// `corner` is the place in the mask of the canvas's corner, and `stride` its pixels for each canvas pixel.
kernel void overlay_highlight(global const int* above, IMAGE(mask), const float2 corner, const float2 stride,
                              const float pixelRatio, IMAGE(target)) {
    OPEN(mask);
    OPEN(target);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= target.width) return;
    const Floats u = corner.x + (toFloats(x + LANE_INDEX) + 0.5f) * stride.x;
    const float v = corner.y + (y + 0.5f) * stride.y;
    const Ints left = floorToInts(u - 0.5f);
    const int top = (int)floor(v - 0.5f);
    const Floats right = u - 0.5f - toFloats(left);
    const float down = v - 0.5f - top;
    Floats taps[4];
    UNROLL for (int i = 0; i < 4; ++i) {
        taps[i] = gatherFloats(floatRow(mask, clamp(top + i / 2, 0, mask.height - 1)),
                               clampInts(left + i % 2, 0, mask.width - 1));
    }
    const Floats upper = taps[0] + (taps[1] - taps[0]) * right, lower = taps[2] + (taps[3] - taps[2]) * right;
    const Floats value = upper + (lower - upper) * down;
    const Floats slopeX = ((taps[1] - taps[0]) * (1.0f - down) + (taps[3] - taps[2]) * down) * stride.x;
    const Floats slope = sqrt(squared(slopeX) + squared((lower - upper) * stride.y));
    const Floats line = saturated(1.4f - absolute(value) / most(slope * pixelRatio, 1e-12f));
    const Floats alpha = most(line, 0.3f * onesWhere(value > 0.0f)) * onesWhere((u >= 0.0f) & (u < (float)mask.width)) *
                         (v >= 0 && v < mask.height ? 1.0f : 0.0f);
    storeUnder(above, between((Colours){40, 140, 255}, (Colours){150, 215, 255}, line), alpha, target, x, y);
}

kernel void overlay_touch_up(global const int* above, IMAGE(plane), const int blank, const float2 origin,
                             const float shrink, const float opacity, const int colourBlind, IMAGE(target)) {
    OPEN(plane);
    OPEN(target);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= target.width) return;
    const Ints column = floorToInts(origin.x + (toFloats(x + LANE_INDEX) + 0.5f) * shrink);
    const float row = origin.y + (y + 0.5f) * shrink;
    const Mask inside = (column >= 0) & (column < plane.width);
    Floats alpha = 0;
    if (row >= 0 && row < plane.height && anyLane(inside)) {
        const Uchars value = gatherUchars(plane.bytes + sampleIndex(plane, 0, (int)row) + plane.channels - 1,
                                          clampInts(column, 0, plane.width - 1) * plane.channels);
        // Faint paint has to be found too.
        alpha = onesWhere(inside) * opacity * saturated(absolute(toFloats(value) - (float)blank) * (1.0f / 32));
    }
    storeUnder(above, colourBlind ? (Colours){220, 40, 220} : (Colours){255, 230, 0}, alpha, target, x, y);
}
