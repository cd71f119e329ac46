// Separable resampling in two passes, down the columns and then along the rows.
//
// Between them the samples lie in blocks of LANES rows, each column of a block in one lane. Both passes are then
// plain sums of whole lanes, with no gathering. On a GPU a block is one row, and nothing is turned.
#include "image.clh"

// For each result pixel on one axis: its first source pixel and their number, and room for `taps` weights.
#define AXIS global const int *table, const int4 axis
#define OPEN_AXIS                                                        \
    global const int2* spans = (global const int2*)(table + axis.x);     \
    global const float* weights = (global const float*)(table + axis.y); \
    const int taps = axis.z

// Each round is a perfect shuffle, and log2(LANES) of them swap rows and columns.
INLINE void transpose(Floats* block) {
    UNROLL for (int round = 1; round < LANES; round *= 2) {
        Floats next[LANES];
        UNROLL for (int i = 0; i < LANES / 2; ++i) {
            const Samples pair = {{block[i], block[i + LANES / 2]}};
            next[2 * i] = interleaved(&pair, 2, 0);
            next[2 * i + 1] = interleaved(&pair, 2, 1);
        }
        UNROLL for (int i = 0; i < LANES; ++i) block[i] = next[i];
    }
}

INLINE Floats loadPremultiplied(Image image, long index) {
    const SplitFloats samples = {loadSamples(image, index)};
    const int last = image.channels - 1;
#if LANES == 1
    const Floats alpha = loadSamples(image, index | last);
#else
#define OF_TWO(i) samples.each[i | 1]
#define OF_FOUR(i) samples.each[i | 3]
    const Floats alpha = last == 1 ? (Floats)(EACH_LANE(OF_TWO)) : (Floats)(EACH_LANE(OF_FOUR));
#endif
    return (((int)index + LANE_INDEX) & last) == last ? samples.all : samples.all * alpha;
}

// `window` is the first source sample that is needed in a row, their number, the strip's first block, and the
// result's height. Blocks are numbered on through the planes.
kernel void resize_columns(IMAGE(source), AXIS, const int4 window, const int premultiply, global Floats* blocks) {
    OPEN(source);
    OPEN_AXIS;
    const int sample = FIRST_COLUMN, height = window.w, blocksInPlane = (height + LANES - 1) / LANES;
    if (sample >= window.y) return;
    const int plane = (window.z + ROW) / blocksInPlane, top = (window.z + ROW) % blocksInPlane * LANES;
    const long pitch = (long)source.width * source.channels;
    const long origin = (long)plane * source.height * pitch + window.x + sample;

    Floats block[LANES];
    int rowsSeen = 0;
    NO_UNROLL for (int i = 0; i < LANES; ++i) {
        const int y = min(top + i, height - 1);
        const int2 span = spans[y];
        global const float* weight = weights + (long)y * taps;
        long index = origin + span.x * pitch;
        Floats sum = 0;
        NO_UNROLL for (int k = max(rowsSeen - span.x, 0); k < span.y; ++k)
            readAhead(source.bytes + (index + k * pitch) * source.depth);
        // A photo's loop is free of branches.
        if (source.depth == U8 && !premultiply) {
            NO_UNROLL for (int k = 0; k < span.y; ++k, index += pitch) sum += weight[k] * loadSamples(source, index);
        } else {
            NO_UNROLL for (int k = 0; k < span.y; ++k, index += pitch) sum +=
                weight[k] * (premultiply ? loadPremultiplied(source, index) : loadSamples(source, index));
        }
        rowsSeen = span.x + span.y;
        block[i] = sum;
    }
    transpose(block);
    global Floats* to = blocks + (long)ROW * ((window.y + LANES - 1) / LANES * LANES) + sample;
    UNROLL for (int i = 0; i < LANES; ++i) to[i] = block[i];
}

INLINE Floats sumAlongRow(global const Floats* from, int step, global const float* weight, int count) {
    Floats sum = 0;
    NO_UNROLL for (int k = 0; k < count; ++k) sum += weight[k] * from[k * step];
    return sum;
}

kernel void resize_rows(global const Floats* blocks, AXIS, const int4 window, const int premultiply, IMAGE(result)) {
    OPEN(result);
    OPEN_AXIS;
    const int sample = FIRST_COLUMN, channels = result.channels, length = result.width * channels;
    if (sample >= length) return;
    const int blocksInPlane = (result.height + LANES - 1) / LANES;
    const int plane = (window.z + ROW) / blocksInPlane, top = (window.z + ROW) % blocksInPlane * LANES;
    blocks += (long)ROW * ((window.y + LANES - 1) / LANES * LANES);

    Floats block[LANES], alpha = 0;
    int x = sample / channels, channel = sample % channels;
    NO_UNROLL for (int i = 0; i < LANES; ++i) {
        const int2 span = spans[x];
        global const Floats* from = blocks + (span.x * channels - window.x);
        global const float* weight = weights + (long)x * taps;
        block[i] = sumAlongRow(from + channel, channels, weight, span.y);
        if (premultiply) {
            if (i == 0 || channel == 0) alpha = sumAlongRow(from + channels - 1, channels, weight, span.y);
            alpha = alpha > 1e-6f ? alpha : (Floats)0.0f;
            const Floats colour = storedAsClear(alpha, result.depth) ? (Floats)0.0f : block[i] / alpha;
            block[i] = channel == channels - 1 ? saturated(alpha) : colour;
        }
        if (++channel == channels) {
            channel = 0;
            x = min(x + 1, result.width - 1);
        }
    }
    transpose(block);
    const long origin = ((long)plane * result.height + top) * length + sample;
    NO_UNROLL for (int i = 0; i < min(LANES, result.height - top); ++i) {
        storeSamples(block[i], result, origin + (long)i * length, length - sample);
    }
}
