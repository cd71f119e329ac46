// Any layer of a network, tap by tap.
//
// A work-item sums one or two groups of LANES output channels for a block of pixels. So the lanes run over channels
// here, not over pixels.
#include "layer.clh"

#define MOST_GROUPS 2
#include "product.clh"

INLINE int tapsOf(Layer layer) {
    return layer.kind == SPATIAL ? 9 : layer.kind == DOWN ? 4 : 1;
}

INLINE Place tapOf(Place place, int tap, Layer layer, global const Tile* tiles) {
    if (layer.kind == SPATIAL) return moved(place, tap % 3 - 1, tap / 3 - 1, tiles);
    // With a branch here, PoCL 6 on LLVM 18 aborts. The other kinds have only tap 0.
    return finer(place, layer.kind == DOWN, tap & 1, tap >> 1);
}

INLINE void convolve(const int groups, int2 item, Layer layer, global const Tile* tiles, global const float* source,
                     global const float* values, int start, global const float* added, global float* result,
                     Staging staging) {
    // Pixels that an UP layer repeats are summed once.
    const int repeats = layer.kind == UP ? 1 : 0, bits = 4 - layer.level - repeats;
    const int first = item.y * BLOCK, last = (layer.tiles << 2 * bits) - 1;
    if (IS_IDLE(first > last)) return;
    const int channel = firstChannelOf(item.x, groups);
    const int panelStep = tapsOf(layer) * layer.inputs * PANEL;
    global const float* weights = values + start + layer.outputs + weightOf(channel, panelStep);

    Sums sums;
    EACH_ROW(p) EACH_GROUP(g) sums[p][g] = loadFloats(values + start + channel + g * GROUP_STEP);
    NO_UNROLL for (int tap = 0; tap < tapsOf(layer); ++tap) {
        global const float* from[BLOCK];
        EACH_ROW(p) {
            const Place read = tapOf(placeOf(min(first + p, last), bits), tap, layer, tiles);
            from[p] = channelsAt(read, layer, source, values);
        }
        addProducts(sums, groups, from, layer.inputs, weights + tap * layer.inputs * PANEL, panelStep, staging);
    }

    EACH_ROW(p) {
        if (first + p > last) break;
        const Place place = placeOf(first + p, bits);
        NO_UNROLL for (int i = 0; i < 1 << 2 * repeats; ++i) {
            const long at = numberOf(finer(place, repeats, i % 2, i / 2)) * layer.outputs + channel;
            EACH_GROUP(g) storeActivated(sums[p][g], layer, place.tile, at + g * GROUP_STEP, added, result);
        }
    }
}

#define DEFINE_LAYER(name, groups)                                                           \
    kernel void name(LAYER) {                                                                \
        OPEN_LAYER;                                                                          \
        STAGING(staging);                                                                    \
        const int2 item = {get_global_id(0), get_global_id(1)};                              \
        convolve(groups, item, layer, tiles, source, values, start, added, result, staging); \
    }

DEFINE_LAYER(network_layer, 2)
// Where two groups would be more channels than a layer may have.
#if LANES == 1 || LANES == 16
DEFINE_LAYER(network_narrow_layer, 1)
#endif
