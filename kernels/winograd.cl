// A 3x3 layer by F(4x4, 3x3) of Lavin and Gray, "Fast Algorithms for Convolutional Neural Networks", CVPR 2016.
//
// A square of 4x4 results takes 36 products for each pair of channels, and not 144. A work-item holds all channels of
// a few squares, which a processor's cache has room for and a GPU's registers have not. Lanes run over channels.
#include "layer.clh"

#define BLOCK (LANES == 16 ? 12 : 6)
#define MOST_GROUPS (LANES == 16 ? 1 : 2)
#define ROW_SPACE private
#include "product.clh"

// core/network/network.cpp has the same numbers.
#define SQUARES 12
#define MOST_CHANNELS 64

// The transformed values lie by point of the 6x6, square and channel. An odd number of cache lines to a point keeps
// them out of each other's cache sets.
#define POINT_STEP ((SQUARES * MOST_CHANNELS + PANEL) / LANES)
#define EACH_OF(i, count) UNROLL for (int i = 0; i < count; ++i)

// The three transforms along one axis, for the points 0, 1, -1, 2, -2 and infinity.
INLINE void spreadWeights(const Floats g[3], Floats* to, const int step) {
    const Floats ends = g[0] + g[2], weighted = g[0] + 4.0f * g[2];
    to[0] = g[0] * 0.25f;
    to[step] = (ends + g[1]) * (-1.0f / 6);
    to[2 * step] = (ends - g[1]) * (-1.0f / 6);
    to[3 * step] = (weighted + 2.0f * g[1]) * (1.0f / 24);
    to[4 * step] = (weighted - 2.0f * g[1]) * (1.0f / 24);
    to[5 * step] = g[2];
}

INLINE void spreadInputs(const Floats d[6], Floats* to, const int step) {
    const Floats nearEven = d[4] - 4.0f * d[2], nearOdd = d[3] - 4.0f * d[1];
    const Floats farEven = d[4] - d[2], farOdd = d[3] - d[1];
    to[0] = 4.0f * (d[0] - d[2]) + farEven;
    to[step] = nearEven + nearOdd;
    to[2 * step] = nearEven - nearOdd;
    to[3 * step] = farEven + 2.0f * farOdd;
    to[4 * step] = farEven - 2.0f * farOdd;
    to[5 * step] = (d[5] - d[3]) - 4.0f * farOdd;
}

INLINE void gatherSums(const Floats* m, const int from, Floats* to, const int step) {
    const Floats nearEven = m[from] + m[2 * from], nearOdd = m[from] - m[2 * from];
    const Floats farEven = m[3 * from] + m[4 * from], farOdd = m[3 * from] - m[4 * from];
    to[0] = m[0] + nearEven + farEven;
    to[step] = nearOdd + 2.0f * farOdd;
    to[2 * step] = nearEven + 4.0f * farEven;
    to[3 * step] = nearOdd + 8.0f * farOdd + m[5 * from];
}

// In place: from a layer's nine taps to its 36 points, which lie by point, panel, input, and output within the panel.
// The taps lie behind the room for those. The grid has the outputs across and the inputs down.
kernel void winograd_weights(const int inputs, const int outputs, const int start, global float* values) {
    const int output = FIRST_COLUMN, input = ROW, count = inputs * outputs;
    if (output >= outputs) return;
    global float* points = values + start + outputs + input * PANEL;
    global const float* taps = points + 36 * count + weightOf(output, 9 * inputs * PANEL);
    Floats across[6 * 3];
    NO_UNROLL for (int row = 0; row < 3; ++row) {
        Floats g[3];
        EACH_OF(x, 3) g[x] = loadFloats(taps + (3 * row + x) * inputs * PANEL);
        spreadWeights(g, across + row, 3);
    }
    NO_UNROLL for (int x = 0; x < 6; ++x) {
        Floats column[6];
        spreadWeights(across + 3 * x, column, 1);
        EACH_OF(y, 6) storeFloats(column[y], points + (6 * y + x) * count + weightOf(output, inputs * PANEL));
    }
}

#if LANES > 1

// `square` counts in squares. Its 6x6 inputs lie in it and the eight around it.
INLINE void spreadSquare(Place square, Layer layer, global const Tile* tiles, global const float* source,
                         global const float* zeros, Floats* to) {
    const long pixelStep = layer.inputs, rowStep = pixelStep << (square.bits + 2);
    global const float* corners[3][3];
    EACH_OF(y, 3) EACH_OF(x, 3) {
        const Place near = finer(moved(square, x - 1, y - 1, tiles), 2, x == 0 ? 3 : 0, y == 0 ? 3 : 0);
        corners[y][x] = channelsAt(near, layer, source, zeros);
    }
    NO_UNROLL for (long c = 0; c < layer.inputs; c += LANES, ++to) {
        Floats across[6 * 6];
        EACH_OF(y, 6) {
            const int band = (y + 3) / 4;
            const long at = (band == 1 ? y - 1 : 0) * rowStep + c;
            Floats d[6] = {loadFloats(corners[band][0] + at)};
            EACH_OF(x, 4) d[x + 1] = loadFloats(corners[band][1] + at + x * pixelStep);
            d[5] = loadFloats(corners[band][2] + at);
            spreadInputs(d, across + y, 6);
        }
        NO_UNROLL for (int x = 0; x < 6; ++x) spreadInputs(across + 6 * x, to + x * POINT_STEP, 6 * POINT_STEP);
    }
}

// One point of all the squares.
INLINE void multiplyPoint(Layer layer, const float* inputs, global const float* weights, Floats* to) {
    const int groups = MOST_GROUPS, panelStep = layer.inputs * PANEL;
    NO_UNROLL for (int channel = 0; channel < layer.outputs; channel += groups * LANES) {
        NO_UNROLL for (int first = 0; first < SQUARES; first += BLOCK) {
            Sums sums;
            const float* rows[BLOCK];
            EACH_ROW(r) {
                rows[r] = inputs + (first + r) * MOST_CHANNELS;
                EACH_GROUP(g) sums[r][g] = 0;
            }
            addProducts(sums, groups, rows, layer.inputs, weights + weightOf(channel, panelStep), panelStep, 0);
            EACH_ROW(r)
            EACH_GROUP(g) to[(first + r) * (MOST_CHANNELS / LANES) + (uint)channel / LANES + g] = sums[r][g];
        }
    }
}

INLINE void storeSquare(Place square, Layer layer, const Floats* sums, global const float* biases,
                        global const float* added, global float* result) {
    const long pixelStep = layer.outputs, rowStep = pixelStep << (square.bits + 2);
    const long corner = numberOf(finer(square, 2, 0, 0)) * pixelStep;
    NO_UNROLL for (long c = 0; c < layer.outputs; c += LANES, ++sums) {
        Floats down[4 * 6];
        EACH_OF(x, 6) gatherSums(sums + x * POINT_STEP, 6 * POINT_STEP, down + x, 6);
        const Floats bias = loadFloats(biases + c);
        NO_UNROLL for (int y = 0; y < 4; ++y) {
            Floats row[4];
            gatherSums(down + 6 * y, 1, row, 1);
            const long at = corner + y * rowStep + c;
            EACH_OF(x, 4) storeActivated(row[x] + bias, layer, square.tile, at + x * pixelStep, added, result);
        }
    }
}

kernel void winograd_layer(LAYER) {
    OPEN_LAYER;
    const int bits = 2 - layer.level, first = ROW * SQUARES, last = (layer.tiles << 2 * bits) - 1;
    if (first > last) return;
    const int squareStep = MOST_CHANNELS / LANES;
    // A point's sums take the place of the inputs of the point before.
    Floats sums[37 * POINT_STEP];
    Floats* inputs = sums + POINT_STEP;
    NO_UNROLL for (int i = 0; i < SQUARES; ++i)
        spreadSquare(placeOf(min(first + i, last), bits), layer, tiles, source, values, inputs + i * squareStep);
    global const float* weights = values + start + layer.outputs;
    NO_UNROLL for (int point = 0; point < 36; ++point, weights += layer.inputs * layer.outputs)
        multiplyPoint(layer, (const float*)(inputs + point * POINT_STEP), weights, sums + point * POINT_STEP);
    NO_UNROLL for (int i = 0; i < min(SQUARES, last + 1 - first); ++i)
        storeSquare(placeOf(first + i, bits), layer, sums + i * squareStep, values + start, added, result);
}

#endif
