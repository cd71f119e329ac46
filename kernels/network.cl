// One layer of core/network/network.hpp, on tensors as core/network/tensor.hpp lays them out.
//
// A work-item sums one or two groups of LANES output channels for a block of pixels. So the lanes run over channels
// here, not over pixels.
#include "band.clh"

// Enough sums to keep the multipliers busy, and few enough for the registers.
#define BLOCK 8
#define MOST_GROUPS 2
#include "product.clh"

// As NetworkLayer::Kind.
enum { SPATIAL, POINTWISE, DOWN, UP };

// As LayerShape in core/network/network.cpp.
typedef struct {
    int kind, inputs, outputs, level;
    int sourceTiles, tiles, addedTiles, rectified;
} Layer;

// A work-item's share of the layer.
typedef struct {
    Layer layer;
    global const Tile* tiles;
    global const float* source;
    global const float* zeros; // the channels of a pixel that the source lacks
    int firstPixel, lastPixel; // of the block, and of the layer
    int firstChannel;
    global const float* weights; // of the first channel, by tap and input, PANEL apart
    int panelStep;               // from there to the next panel's
} Block;

INLINE int tapsOf(Layer layer) {
    return layer.kind == SPATIAL ? 9 : layer.kind == DOWN ? 4 : 1;
}

// A tile has 1 << sideBits pixels a side.
INLINE int sideBitsOf(Layer layer) {
    return 4 - layer.level;
}

// The channels that one tap of one pixel reads.
INLINE global const float* tapChannels(Block block, int pixel, int tap) {
    int bits = sideBitsOf(block.layer);
    const int last = (1 << bits) - 1;
    int tile = pixel >> 2 * bits, x = pixel & last, y = pixel >> bits & last;
    if (block.layer.kind == SPATIAL) {
        x += tap % 3 - 1;
        y += tap / 3 - 1;
        tile = block.tiles[tile].around[4 + 3 * (y >> bits) + (x >> bits)];
        x &= last;
        y &= last;
    } else if (block.layer.kind == DOWN) {
        x = 2 * x + tap % 2;
        y = 2 * y + tap / 2;
        ++bits;
    } else if (block.layer.kind == UP) {
        x /= 2;
        y /= 2;
        --bits;
    }
    if (tile >= block.layer.sourceTiles) return block.zeros;
    return block.source + (long)(((tile << bits | y) << bits) + x) * block.layer.inputs;
}

INLINE void sumTapByTap(Block block, const int groups, Sums sums, Staging staging) {
    NO_UNROLL for (int tap = 0; tap < tapsOf(block.layer); ++tap) {
        global const float* from[BLOCK];
        EACH_ROW(p) from[p] = tapChannels(block, min(block.firstPixel + p, block.lastPixel), tap);
        addProducts(sums, groups, from, block.layer.inputs, block.weights + tap * block.layer.inputs * PANEL,
                    block.panelStep, staging);
    }
}

// For a processor, and a 3x3 layer whose block lies in one row of a tile. Each value that is loaded serves three taps.
INLINE void sumRowByRow(Block block, const int groups, Sums sums) {
    const long tapStep = block.layer.inputs * PANEL;
    NO_UNROLL for (int row = 0; row < 3; ++row) {
        global const float* weights = block.weights + 3 * row * tapStep;
        global const float* left = tapChannels(block, block.firstPixel, 3 * row);
        global const float* middle = tapChannels(block, block.firstPixel, 3 * row + 1);
        global const float* right = tapChannels(block, block.firstPixel + BLOCK - 1, 3 * row + 2);
        const long pixelStep = middle == block.zeros ? 0 : block.layer.inputs;
        NO_UNROLL for (int c = 0; c < block.layer.inputs; ++c, ++left, ++middle, ++right, weights += PANEL) {
            Floats weight[3][2];
            UNROLL for (int dx = 0; dx < 3; ++dx) {
                EACH_GROUP(g) weight[dx][g] = loadFloats(weights + dx * tapStep + g * block.panelStep);
            }
            UNROLL for (int x = -1; x <= BLOCK; ++x) {
                const Floats value = x < 0 ? *left : x < BLOCK ? middle[x * pixelStep] : *right;
                UNROLL for (int dx = 0; dx < 3; ++dx) {
                    const int p = x + 1 - dx;
                    if (p >= 0 && p < BLOCK) EACH_GROUP(g) sums[p][g] += value * weight[dx][g];
                }
            }
        }
    }
}

INLINE void storeSums(Block block, const int groups, Sums sums, global const float* added, global float* result) {
    EACH_ROW(p) {
        const int pixel = block.firstPixel + p;
        if (pixel > block.lastPixel) break;
        const bool adds = pixel >> 2 * sideBitsOf(block.layer) < block.layer.addedTiles;
        EACH_GROUP(g) {
            const long at = (long)pixel * block.layer.outputs + block.firstChannel + g * GROUP_STEP;
            const Floats sum = adds ? sums[p][g] + loadFloats(added + at) : sums[p][g];
            storeFloats(block.layer.rectified ? most(sum, 0.0f) : sum, result + at);
        }
    }
}

// `values` are those of a WeightedLayer.
INLINE void convolve(const int groups, int2 item, Layer layer, global const Tile* tiles, global const float* source,
                     global const float* values, global const float* added, global float* result, Staging staging) {
    const int channel = firstChannelOf(item.x, groups);
    const int panelStep = tapsOf(layer) * layer.inputs * PANEL;
    global const float* biases = values + layer.inputs;
    const Block block = {.layer = layer,
                         .tiles = tiles,
                         .source = source,
                         .zeros = values,
                         .firstPixel = item.y * BLOCK,
                         .lastPixel = (layer.tiles << 2 * sideBitsOf(layer)) - 1,
                         .firstChannel = channel,
                         .weights = biases + layer.outputs + weightOf(channel, panelStep),
                         .panelStep = panelStep};
    if (IS_IDLE(block.firstPixel > block.lastPixel)) return;

    Sums sums;
    EACH_ROW(p) EACH_GROUP(g) sums[p][g] = loadFloats(biases + channel + g * GROUP_STEP);
    if (LANES > 1 && layer.kind == SPATIAL && 1 << sideBitsOf(layer) >= BLOCK) {
        sumRowByRow(block, groups, sums);
    } else {
        sumTapByTap(block, groups, sums, staging);
    }
    storeSums(block, groups, sums, added, result);
}

#define DEFINE_LAYER(name, groups)                                                                                    \
    kernel void name(BAND, const int8 shape, global const float* source, global const float* values, const int start, \
                     global const float* added, global float* result) {                                               \
        STAGING(staging);                                                                                             \
        const Layer layer = {shape.s0, shape.s1, shape.s2, shape.s3, shape.s4, shape.s5, shape.s6, shape.s7};         \
        const int2 item = {get_global_id(0), get_global_id(1)};                                                       \
        convolve(groups, item, layer, tiles, source, values + start, added, result, staging);                         \
    }

DEFINE_LAYER(network_layer, 1)
// Twice the sums for each value loaded, where there are registers for them.
#if LANES == 1 || LANES == 16
DEFINE_LAYER(network_wide_layer, 2)
#endif
