// Attention in tiles of keys, with the softmax brought up to date after each (Dao et al., FlashAttention, 2022).
// So no table of all scores is ever stored. The lanes run over queries.
#include "tokens.clh"

// Lanes of queries in a work-item, and the largest head, as in core/network/attention.cpp.
#define SETS (LANES == 1 ? 1 : 2)
#define MOST_DEPTH 96
// So many keys, or channels of the values, are summed in registers at once.
#define BLOCK 6
#define TILE 48

#define EACH_SET(s) UNROLL for (int s = 0; s < SETS; ++s)
#define EACH_IN_BLOCK(b) UNROLL for (int b = 0; b < BLOCK; ++b)

// The scores of `count` keys, which is a multiple of BLOCK.
INLINE void scoreTile(Floats queries[][SETS], int depth, global const float* keys[TILE], int count,
                      Floats scores[][SETS]) {
    NO_UNROLL for (int first = 0; first < count; first += BLOCK) {
        Floats sums[BLOCK][SETS];
        global const float* key[BLOCK];
        EACH_IN_BLOCK(b) {
            key[b] = keys[first + b];
            EACH_SET(s) sums[b][s] = 0.0f;
        }
        NO_UNROLL for (long c = 0; c < depth; c += 4) {
            UNROLL for (int k = 0; k < 4; ++k) {
                EACH_IN_BLOCK(b) EACH_SET(s) sums[b][s] += key[b][c + k] * queries[c + k][s];
            }
        }
        EACH_IN_BLOCK(b) EACH_SET(s) scores[first + b][s] = sums[b][s];
    }
}

// The last block may read a few channels past the head, into sums that nothing uses.
INLINE void addValues(Floats mixed[][SETS], int depth, const Floats kept[SETS], global const float* values[TILE],
                      int count, Floats weights[][SETS]) {
    NO_UNROLL for (long first = 0; first < depth; first += BLOCK) {
        Floats sums[BLOCK][SETS];
        EACH_IN_BLOCK(b) EACH_SET(s) sums[b][s] = mixed[first + b][s] * kept[s];
        _Pragma("unroll 2") for (long key = 0; key < count; ++key) {
            global const float* value = values[key] + first;
            EACH_IN_BLOCK(b) EACH_SET(s) sums[b][s] += value[b] * weights[key][s];
        }
        EACH_IN_BLOCK(b) EACH_SET(s) mixed[first + b][s] = sums[b][s];
    }
}

// Queries see the keys of their own window: `windows` has the size of each kind. Where a window overhangs the keys, it
// holds the optional padding tokens.
kernel void attention(TOKENS(queries), TOKENS(keys), TOKENS(values), TOKENS(paddingKey), TOKENS(paddingValue),
                      const int heads, const int4 windows, TOKENS(result)) {
    const Tokens queries = tokensOf(queries), keys = tokensOf(keys), values = tokensOf(values);
    const int depth = queries.channels / heads, across = (queries.width + windows.x - 1) / windows.x;
    const int itemsInHead = (windows.x * windows.y + SETS * LANES - 1) / (SETS * LANES);
    const int item = get_global_id(1) * get_global_size(0) + get_global_id(0);
    const int firstQuery = item % itemsInHead * SETS * LANES, channel = item / itemsInHead % heads * depth;
    const int window = item / itemsInHead / heads;
    const int2 place = {window % across, window / across}, corner = place * windows.xy, keyCorner = place * windows.zw;
    const int width = min(windows.x, queries.width - corner.x);
    const int queryCount = width * min(windows.y, queries.height - corner.y), keyCount = windows.z * windows.w;
    if (firstQuery >= queryCount) return;

    Floats query[MOST_DEPTH][SETS], mixed[MOST_DEPTH][SETS], highest[SETS], total[SETS];
    SplitInts numbers[SETS];
    const float scale = M_LOG2E_F / sqrt((float)depth);
    EACH_SET(s) {
        const Ints within = clampInts(firstQuery + s * LANES + LANE_INDEX, 0, queryCount - 1);
        const Ints row = toInts((toFloats(within) + 0.5f) / (float)width);
        numbers[s].all = (corner.y + row) * queries.width + corner.x + within - row * width;
        const Ints starts = numbers[s].all * queries.stride + channel;
        NO_UNROLL for (int c = 0; c < depth; ++c) query[c][s] = gatherFloats(queries.values + c, starts) * scale;
        NO_UNROLL for (int c = 0; c < (depth + BLOCK - 1) / BLOCK * BLOCK; ++c) mixed[c][s] = 0.0f;
        highest[s] = -1e30f;
        total[s] = 0.0f;
    }

    int2 next = keyCorner;
    NO_UNROLL for (int first = 0; first < keyCount; first += TILE) {
        const int count = min(TILE, keyCount - first), scored = (count + BLOCK - 1) / BLOCK * BLOCK;
        global const float *key[TILE], *value[TILE];
        NO_UNROLL for (int i = 0; i < count; ++i) {
            const bool inside = next.x < keys.width && next.y < keys.height;
            const int number = next.y * keys.width + next.x;
            key[i] = (inside ? tokenAt(keys, number) : tokensOf(paddingKey).values) + channel;
            value[i] = (inside ? tokenAt(values, number) : tokensOf(paddingValue).values) + channel;
            if (++next.x == keyCorner.x + windows.z) next = (int2)(keyCorner.x, next.y + 1);
        }
        NO_UNROLL for (int i = count; i < scored; ++i) key[i] = key[0];

        Floats scores[TILE][SETS], kept[SETS];
        scoreTile(query, depth, key, scored, scores);
        EACH_SET(s) {
            Floats top = highest[s], sum = 0.0f;
            NO_UNROLL for (int i = 0; i < count; ++i) top = most(scores[i][s], top);
            NO_UNROLL for (int i = 0; i < count; ++i) sum += scores[i][s] = powerOfTwo(scores[i][s] - top);
            kept[s] = powerOfTwo(highest[s] - top);
            total[s] = total[s] * kept[s] + sum;
            highest[s] = top;
        }
        addValues(mixed, depth, kept, value, count, scores);
    }

    EACH_SET(s) {
        const Floats share = 1.0f / total[s];
        NO_UNROLL for (int c = 0; c < depth; ++c) mixed[c][s] *= share;
        NO_UNROLL for (int lane = 0; lane < min(LANES, queryCount - firstQuery - s * LANES); ++lane) {
            global float* to = tokenAt(tokensOf(result), numbers[s].each[lane]) + channel;
            const float* from = (const float*)&mixed[0][s] + lane;
            _Pragma("unroll 4") for (long c = 0; c < depth; ++c) to[c] = from[c * SETS * LANES];
        }
    }
}
