// The layers of core/network/tokens.hpp. The lanes run over channels.
#include "tokens.clh"

// A work-item takes a token, on a grid of any width.
#define TOKEN_NUMBER ((int)(get_global_id(1) * get_global_size(0) + get_global_id(0)))
#define EACH_CHANNEL(c, tokens) NO_UNROLL for (int c = 0; c < (tokens).channels; c += LANES)

INLINE float sumOfLanes(Floats value) {
    const SplitFloats split = {value};
    float sum = 0;
    UNROLL for (int lane = 0; lane < LANES; ++lane) sum += split.each[lane];
    return sum;
}

// `affine` has the gains and then the biases.
kernel void tokens_normalise(TOKENS(source), global const float* affine, const float epsilon, const int activation,
                             TOKENS(result)) {
    const Tokens source = tokensOf(source);
    const int number = TOKEN_NUMBER;
    if (number >= countOf(source)) return;
    global const float* from = tokenAt(source, number);
    Floats sums = 0.0f, squares = 0.0f;
    EACH_CHANNEL(c, source) sums += loadFloats(from + c);
    const float mean = sumOfLanes(sums) / source.channels;
    EACH_CHANNEL(c, source) squares += squared(loadFloats(from + c) - mean);
    const float scale = 1 / sqrt(sumOfLanes(squares) / source.channels + epsilon);
    EACH_CHANNEL(c, source) {
        const Floats value = (loadFloats(from + c) - mean) * scale * loadFloats(affine + c);
        storeFloats(activated(value + loadFloats(affine + source.channels + c), activation),
                    tokenAt(tokensOf(result), number) + c);
    }
}

// `added` is optional, and is enlarged to the grid by repeating its tokens.
kernel void tokens_sum(TOKENS(source), TOKENS(added), TOKENS(result)) {
    const Tokens source = tokensOf(source), added = tokensOf(added);
    const int number = TOKEN_NUMBER, x = number % source.width, y = number / source.width;
    if (number >= countOf(source)) return;
    const int other = y * added.height / source.height * added.width + x * added.width / source.width;
    EACH_CHANNEL(c, source) {
        const Floats value = loadFloats(tokenAt(source, number) + c);
        storeFloats(added.channels > 0 ? value + loadFloats(tokenAt(added, other) + c) : value,
                    tokenAt(tokensOf(result), number) + c);
    }
}

// The largest values of each 2x2 tokens, or with four times the channels all of them.
kernel void tokens_halve(TOKENS(source), TOKENS(result)) {
    const Tokens source = tokensOf(source), result = tokensOf(result);
    const int number = TOKEN_NUMBER;
    if (number >= countOf(result)) return;
    const int corner = number / result.width * 2 * source.width + number % result.width * 2;
    global float* to = tokenAt(result, number);
    EACH_CHANNEL(c, source) {
        Floats four[4];
        UNROLL for (int i = 0; i < 4; ++i) {
            four[i] = loadFloats(tokenAt(source, corner + i / 2 * source.width + i % 2) + c);
        }
        if (result.channels == source.channels) {
            storeFloats(most(most(four[0], four[1]), most(four[2], four[3])), to + c);
        } else {
            UNROLL for (int i = 0; i < 4; ++i) storeFloats(four[i], to + i * source.channels + c);
        }
    }
}

// `patch` has its side, its stride and the border around the photo. The colours get ImageNet's mean and deviation.
kernel void tokens_of_patches(global const float* photo, const int2 size, const int4 patch, TOKENS(result)) {
    const Tokens result = tokensOf(result);
    const int number = TOKEN_NUMBER;
    if (number >= countOf(result)) return;
    const int2 corner = (int2)(number % result.width, number / result.width) * patch.y - patch.z;
    const float mean[] = {0.485f, 0.456f, 0.406f}, gain[] = {1 / 0.229f, 1 / 0.224f, 1 / 0.225f};
    global float* to = tokenAt(result, number);
    const int area = patch.x * patch.x;
    NO_UNROLL for (int y = corner.y; y < corner.y + patch.x; ++y) {
        NO_UNROLL for (int x = corner.x; x < corner.x + patch.x; ++x, ++to) {
            const bool inside = x >= 0 && y >= 0 && x < size.x && y < size.y;
            UNROLL for (int c = 0; c < 3; ++c) {
                to[c * area] = inside ? (photo[(y * size.x + x) * 3 + c] - mean[c]) * gain[c] : 0;
            }
        }
    }
    NO_UNROLL for (int c = 3 * area; c < result.channels; ++c) tokenAt(result, number)[c] = 0;
}

// Each token is a mixture of the source's, with a row of `across` for its column and a row of `down` for its row.
// The optional `tile` is repeated over the grid, and added.
kernel void tokens_resample(TOKENS(source), global const float* across, global const float* down, TOKENS(tile),
                            TOKENS(result)) {
    const Tokens source = tokensOf(source), tile = tokensOf(tile), result = tokensOf(result);
    const int number = TOKEN_NUMBER, x = number % result.width, y = number / result.width;
    if (number >= countOf(result)) return;
    global float* to = tokenAt(result, number);
    const int repeated = tile.channels > 0 ? y % tile.height * tile.width + x % tile.width : -1;
    EACH_CHANNEL(c, result) storeFloats(repeated < 0 ? (Floats)0.0f : loadFloats(tokenAt(tile, repeated) + c), to + c);
    NO_UNROLL for (int row = 0; row < source.height; ++row) {
        if (down[y * source.height + row] == 0) continue;
        NO_UNROLL for (int column = 0; column < source.width; ++column) {
            const float weight = down[y * source.height + row] * across[x * source.width + column];
            if (weight == 0) continue;
            global const float* from = tokenAt(source, row * source.width + column);
            EACH_CHANNEL(c, result) storeFloats(loadFloats(to + c) + weight * loadFloats(from + c), to + c);
        }
    }
}
