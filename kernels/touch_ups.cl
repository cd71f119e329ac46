// Moves a matte's edge by as much as is painted at each pixel.
#include "image.clh"

#define RINGS 3
#define SPOKES 16

INLINE Floats sampleMatte(Image matte, int top, Floats x, Floats y) {
    x = least(most(x, 0.0f), (float)(matte.width - 1));
    y = least(most(y, 0.0f), (float)(matte.height - 1));
    const Ints left = toInts(x), upper = toInts(y);
    const Ints right = clampInts(left + 1, 0, matte.width - 1), lower = clampInts(upper + 1, 0, matte.height - 1);
    global const float* from = floatRow(matte, top);
    const Ints above = (upper - top) * matte.width, below = (lower - top) * matte.width;
    const Floats across = x - toFloats(left);
    const Floats a = gatherFloats(from, above + left), b = gatherFloats(from, below + left);
    const Floats first = a + (gatherFloats(from, above + right) - a) * across;
    const Floats second = b + (gatherFloats(from, below + right) - b) * across;
    return first + (second - first) * (y - toFloats(upper));
}

// The largest value within a disc where the plane is above `untouched`, and the smallest where it is below.
kernel void touch_ups_shift(IMAGE(matte), IMAGE(plane), const float untouched, const float pixelsPerStep,
                            IMAGE(result)) {
    OPEN(matte);
    OPEN(plane);
    OPEN(result);
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= matte.width) return;
    const Floats painted = toFloats(loadUchars(plane.bytes + sampleIndex(plane, x, y))) - untouched;
    const Floats shift = insidePicture(matte, x, y) ? painted * pixelsPerStep : (Floats)0.0f;
    Floats value = loadFloats(floatRow(matte, y) + x);
    if (anyLane(shift != 0.0f)) {
        const Floats column = toFloats(x + LANE_INDEX);
        float2 spoke = (float2)(1.0f, 0.0f);
        const float2 turn = (float2)(cos(2 * M_PI_F / SPOKES), sin(2 * M_PI_F / SPOKES));
        NO_UNROLL for (int tap = 0; tap < RINGS * SPOKES; ++tap) {
            const Floats radius = absolute(shift) * ((float)(RINGS - tap / SPOKES) / RINGS);
            const Floats other = sampleMatte(matte, y, column + radius * spoke.x, (float)y + radius * spoke.y);
            value = shift > 0.0f ? most(value, other) : least(value, other);
            spoke = (float2)(spoke.x * turn.x - spoke.y * turn.y, spoke.x * turn.y + spoke.y * turn.x);
        }
    }
    storeFirstFloats(value, floatRow(result, y) + x, matte.width - x);
}
