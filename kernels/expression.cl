// The frame of every expression's kernel. core/imaging/expression.cpp defines INPUTS, LOAD_INPUTS, COMPUTE, COLOURS
// and ALPHA before it, from the code in core/imaging/operations.cpp.
#include "image.clh"

typedef LANE_TYPE(long) Longs;
#define toLongs LANE_TYPE(convert_long)
#define asLongs LANE_TYPE(as_long)
#define asUlongs LANE_TYPE(as_ulong)

#define TRUTH(comparison) (toLongs(comparison) & 1)
// Signed overflow is undefined, and unsigned is not.
#define WRAPPING(a, operator, b) asLongs(asUlongs(a) operator asUlongs(b))

// A NaN on one side gives the other.
INLINE Floats lesser(Floats a, Floats b) {
    return b != b ? a : least(a, b);
}

INLINE Floats greater(Floats a, Floats b) {
    return b != b ? a : most(a, b);
}

// Both remainders take the divisor's sign.
INLINE Floats realRemainder(Floats a, Floats b) {
    const Floats rest = fmod(a, b);
    return (rest != 0.0f) & ((rest < 0.0f) ^ (b < 0.0f)) ? rest + b : rest;
}

INLINE Longs wholeRemainder(Longs a, Longs b) {
    b = (b == 0) | (b == -1) ? (Longs)1 : b;
    const Longs rest = a % b;
    return (rest != 0) & ((rest ^ b) < 0) ? rest + b : rest;
}

INLINE Longs castWhole(Longs value, long low, long high) {
    return min(max(value, (Longs)low), (Longs)high);
}

INLINE Longs shiftCount(Longs count) {
    return castWhole(count, 0, 63);
}

INLINE Longs castReal(Floats value, long low, long high) {
    value = value != value ? (Floats)0.0f : value;
    return castWhole(toLongs(rint(least(most(value, -0x1p33f), 0x1p33f))), low, high);
}

// The built-in pow is several times as slow, so it is kept for what the logarithm cannot do.
INLINE Floats power(Floats base, Floats exponent) {
    if (anyLane(!((base >= 0.0f) & (base < INFINITY) & (absolute(exponent) <= 16.0f) & (exponent != 0.0f)))) {
        return pow(base, exponent);
    }
    return exp(log(base) * exponent);
}

INLINE Floats numberOrZero(Floats value) {
    return value == value ? value : (Floats)0.0f;
}

kernel void expression(INPUTS global const float* reals, global const long* integers, const int length,
                       global uchar* resultBytes) {
    const int x = FIRST_COLUMN, y = ROW;
    if (x >= length) return;
    LOAD_INPUTS
    Colours colour = greys(0);
    {
        COMPUTE(g)
    }
#if COLOURS == 3
    {
        COMPUTE(r)
    }
    {
        COMPUTE(b)
    }
#endif
    colour = (Colours){numberOrZero(colour.r), numberOrZero(colour.g), numberOrZero(colour.b)};
    storePixels((Pixels){colour, ALPHA}, result, x, y);
}
