// The network of core/matting/refiner.hpp.
//
// Activations are stored tile by tile in the band's order, then pixel by pixel, with a pixel's channels together.
// At level n a tile has 16 >> n pixels a side. The lanes run over channels here, not over pixels.
#include "estimate.clh"
#include "guide.clh"

#define INPUTS 16
// Pixels for each work-item: enough sums to keep the multipliers busy, and few enough for the registers.
#define BLOCK 8

// As Refiner::Kind.
enum { SPATIAL, POINTWISE, DOWN, UP };

// Rises steeply up to about `knee`, and levels off at 2, so that faint edges show beside strong ones.
INLINE Floats compressed(Floats value, float knee) {
    return 2.0f * value / (absolute(value) + knee);
}

kernel void refiner_inputs(BAND, GUIDE(guide), global const uchar* labels, global const float* estimates,
                           global float* inputs) {
    OPEN_GUIDE(guide);
    const Spot spot = THIS_SPOT;
    const Ints packed = loadGuide(guide, spot.x, spot.y);
    const Colours colour = colourOf(packed);
    // The guide's labels may have been expanded, and the network has to know which ones are certain.
    const long place = (long)min(spot.y, guide.height - 1) * guide.width + min(spot.x, guide.width - 1);
    const Ints label = toInts(loadUchars(labels + place));
    const Floats foreground = onesWhere(label == FOREGROUND), background = onesWhere(label == BACKGROUND);

    const Estimate estimate = loadEstimate(estimates + spot.at, spot.stride);
    const Line line = lineBetween(estimate.foreground, estimate.background);
    const Floats separation = sqrt(inner(line.span, line.span));
    // Differences count relative to the contrast at hand, so that a dim edge looks like a bright one.
    const Floats gain = 1.0f / (separation + 0.12f);
    const Colours fromForeground = scaled(minus(colour, estimate.foreground), 2.5f * gain);
    const Colours fromBackground = scaled(minus(colour, estimate.background), 2.5f * gain);
    const Floats offset = (project(colour, line) - estimate.alpha) * separation * gain;
    const Colours centred = scaled(minus(colour, greys(0.4f)), 3.0f);
    Colours detail = greys(0);
    Floats roughness = 0;
    UNROLL for (int i = 0; i < 4; ++i) {
        const int step = i & 1 ? 1 : -1;
        const Colours other = colourOf(loadGuide(guide, spot.x + (i < 2 ? step : 0), spot.y + (i < 2 ? 0 : step)));
        detail = plusScaled(detail, minus(colour, other), 0.25f);
        roughness += squaredDistance(colour, other) * 0.25f;
    }
    const SplitFloats channels[INPUTS] = {{estimate.alpha * 2.0f - 1.0f},
                                          {1.0f - foreground - background},
                                          {foreground - background},
                                          {compressed((detail.r + detail.g + detail.b) * (1.0f / 3), 0.02f)},
                                          {centred.r},
                                          {centred.g},
                                          {centred.b},
                                          {fromForeground.r},
                                          {fromForeground.g},
                                          {fromForeground.b},
                                          {fromBackground.r},
                                          {fromBackground.g},
                                          {fromBackground.b},
                                          {least(most(offset * 4.0f, -2.0f), 2.0f)},
                                          {compressed(sqrt(roughness), 0.04f) - 1.0f},
                                          {sqrt(squaredDistortion(colour, line)) * gain * 4.0f}};

    const SplitInts inside = {labelOf(packed) != OUTSIDE};
    global float* to = inputs + ((long)ROW * TILE * TILE + FIRST_COLUMN) * INPUTS;
    NO_UNROLL for (int lane = 0; lane < LANES; ++lane) {
        UNROLL for (int c = 0; c < INPUTS; ++c) to[lane * INPUTS + c] = channels[c].each[lane];
        if (!inside.each[lane]) {
            for (int c = 0; c < INPUTS; ++c) to[lane * INPUTS + c] = 0;
        }
    }
}

// As LayerShape in core/matting/refiner.cpp.
typedef struct {
    int kind, inputs, outputs, level;
    int sourceTiles, tiles, addedTiles, rectified;
} Layer;

// The index of the source pixel that one tap of one pixel reads, or -1 where the source has no tile.
INLINE int tapSource(Layer layer, global const Tile* tiles, int pixel, int tap) {
    const int bits = 4 - layer.level, last = (1 << bits) - 1;
    int tile = pixel >> 2 * bits, x = pixel & last, y = pixel >> bits & last, sourceBits = bits;
    if (layer.kind == SPATIAL) {
        x += tap % 3 - 1;
        y += tap / 3 - 1;
        tile = tiles[tile].around[4 + 3 * (y >> bits) + (x >> bits)];
        x &= last;
        y &= last;
    } else if (layer.kind == DOWN) {
        x = 2 * x + tap % 2;
        y = 2 * y + tap / 2;
        ++sourceBits;
    } else if (layer.kind == UP) {
        x /= 2;
        y /= 2;
        --sourceBits;
    }
    return tile < layer.sourceTiles ? ((tile << sourceBits | y) << sourceBits) + x : -1;
}

// PoCL unrolls a loop only if its bound is a literal.
#define EACH_GROUP(g) UNROLL for (int g = 0; g < 2; ++g) if (g < groups)

// What a work-item needs to sum one or two lanes of output channels for BLOCK pixels.
typedef struct {
    Layer layer;
    global const Tile* tiles;
    global const float *source, *zeros, *weights;
    int first, last, groups;
} Block;

INLINE global const float* tapChannels(Block block, int pixel, int tap) {
    const int from = tapSource(block.layer, block.tiles, pixel, tap);
    return from < 0 ? block.zeros : block.source + (long)from * block.layer.inputs;
}

INLINE void sumTapByTap(Block block, Floats sums[BLOCK][2]) {
    const Layer layer = block.layer;
    const int groups = block.groups;
    NO_UNROLL for (int tap = 0; tap < (layer.kind == SPATIAL ? 9 : layer.kind == DOWN ? 4 : 1); ++tap) {
        global const float* from[BLOCK];
        UNROLL for (int p = 0; p < BLOCK; ++p) from[p] = tapChannels(block, min(block.first + p, block.last), tap);
        NO_UNROLL for (long c = 0; c < layer.inputs; c += 4) {
            UNROLL for (int k = 0; k < 4; ++k, block.weights += layer.outputs) {
                UNROLL for (int p = 0; p < BLOCK; ++p) {
                    EACH_GROUP(g) sums[p][g] += from[p][c + k] * loadFloats(block.weights + g * LANES);
                }
            }
        }
    }
}

// For a 3x3 layer whose block lies in one row of a tile. Each value that is loaded then serves three taps.
INLINE void sumRowByRow(Block block, Floats sums[BLOCK][2]) {
    const Layer layer = block.layer;
    const int groups = block.groups;
    const long tapStep = layer.inputs * layer.outputs;
    NO_UNROLL for (int row = 0; row < 3; ++row, block.weights += 2 * tapStep) {
        global const float* left = tapChannels(block, block.first, 3 * row);
        global const float* middle = tapChannels(block, block.first, 3 * row + 1);
        global const float* right = tapChannels(block, block.first + BLOCK - 1, 3 * row + 2);
        const long step = middle == block.zeros ? 0 : layer.inputs;
        NO_UNROLL for (int c = 0; c < layer.inputs; ++c, ++left, ++middle, ++right, block.weights += layer.outputs) {
            Floats weight[3][2];
            UNROLL for (int dx = 0; dx < 3; ++dx) EACH_GROUP(g) weight[dx][g] =
                loadFloats(block.weights + dx * tapStep + g * LANES);
            UNROLL for (int x = -1; x <= BLOCK; ++x) {
                const Floats value = x < 0 ? *left : x < BLOCK ? middle[x * step] : *right;
                UNROLL for (int dx = 0; dx < 3; ++dx) {
                    const int p = x + 1 - dx;
                    if (p >= 0 && p < BLOCK) EACH_GROUP(g) sums[p][g] += value * weight[dx][g];
                }
            }
        }
    }
}

// The weights go by tap, input and output. Before them are the biases, and before those one zero for each input, which
// stands in for missing pixels.
INLINE void convolve(const int groups, int item, Layer layer, global const Tile* tiles, global const float* source,
                     global const float* weights, global const float* added, global float* result) {
    const int bits = 2 * (4 - layer.level), pixels = layer.tiles << bits;
    const int itemsInBlock = layer.outputs / (groups * LANES);
    const int first = item / itemsInBlock * BLOCK, channel = item % itemsInBlock * groups * LANES;
    if (first >= pixels) return;
    global const float* biases = weights + layer.inputs + channel;
    const Block block = {layer, tiles, source, weights, biases + layer.outputs, first, pixels - 1, groups};

    Floats sums[BLOCK][2];
    EACH_GROUP(g) {
        UNROLL for (int p = 0; p < BLOCK; ++p) sums[p][g] = loadFloats(biases + g * LANES);
    }
    if (layer.kind == SPATIAL && TILE >> layer.level >= BLOCK) {
        sumRowByRow(block, sums);
    } else {
        sumTapByTap(block, sums);
    }

    UNROLL for (int p = 0; p < BLOCK; ++p) {
        if (first + p >= pixels) break;
        EACH_GROUP(g) {
            const long at = (long)(first + p) * layer.outputs + channel + g * LANES;
            const Floats sum =
                (first + p) >> bits < layer.addedTiles ? sums[p][g] + loadFloats(added + at) : sums[p][g];
            storeFloats(layer.rectified ? most(sum, 0.0f) : sum, result + at);
        }
    }
}

#define DEFINE_LAYER(name, groups)                                                                                  \
    kernel void name(BAND, const int8 shape, global const float* source, global const float* weights,               \
                     global const float* added, global float* result) {                                             \
        const Layer layer = {shape.s0, shape.s1, shape.s2, shape.s3, shape.s4, shape.s5, shape.s6, shape.s7};       \
        convolve(groups, ROW* get_global_size(0) + get_global_id(0), layer, tiles, source, weights, added, result); \
    }

DEFINE_LAYER(refiner_layer, 1)
// Twice the sums for each value loaded, where there are 32 vector registers.
DEFINE_LAYER(refiner_wide_layer, 2)

// The last layer gives a weight to each input, and their weighted sum corrects the estimate's alpha.
kernel void refiner_correct(BAND, const int activeTiles, global const float* inputs, global const float* gains,
                            global const float* estimates, global float* alpha) {
    const Spot spot = THIS_SPOT;
    SplitFloats value = {loadFloats(estimates + ESTIMATE_ALPHA * spot.stride + spot.at)};
    if (ROW < activeTiles) {
        const long first = (long)ROW * TILE * TILE + FIRST_COLUMN;
        NO_UNROLL for (int lane = 0; lane < LANES; ++lane) {
            const float16 input = ((global const float16*)inputs)[first + lane];
            const float16 terms = input * ((global const float16*)gains)[first + lane];
            const float4 four = terms.lo.lo + terms.lo.hi + terms.hi.lo + terms.hi.hi;
            // Known pixels keep their label.
            value.each[lane] = input.s1 != 0 ? value.each[lane] + four.x + four.y + four.z + four.w : input.s2;
        }
    }
    storeFloats(saturated(value.all), alpha + spot.at);
}
