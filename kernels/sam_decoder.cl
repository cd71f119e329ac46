// The steps of core/finder/sam_decoder.hpp that are not common layers.
#include "tokens.clh"

// Sines and then cosines of each token's place, at the model's random frequencies.
kernel void decoder_places(global const float* frequencies, TOKENS(result)) {
    const Tokens result = tokensOf(result);
    const int c = FIRST_COLUMN, number = ROW, count = result.channels / 2;
    if (c >= count) return;
    const float x = (2 * (number % result.width) + 1.0f) / result.width - 1;
    const float y = (2 * (number / result.width) + 1.0f) / result.height - 1;
    const Floats angle = 2 * M_PI_F * (x * loadFloats(frequencies + c) + y * loadFloats(frequencies + count + c));
    storeFloats(sin(angle), tokenAt(result, number) + c);
    storeFloats(cos(angle), tokenAt(result, number) + count + c);
}

// A plane of logits for each of the four filters. `features` has each image token's 2x2 parts, and their 2x2 parts.
kernel void decoder_masks(TOKENS(features), TOKENS(filters), const int2 size, global float* logits) {
    const Tokens features = tokensOf(features), filters = tokensOf(filters);
    const int x = get_global_id(0), y = ROW;
    if (x >= size.x) return;
    const int token = y / 4 * (size.x / 4) + x / 4, part = (y & 2) * 4 + (x & 2) * 2 + (y & 1) * 2 + (x & 1);
    global const float4* feature = (global const float4*)tokenAt(features, token * 16 + part);
    float4 sums[4] = {0.0f, 0.0f, 0.0f, 0.0f};
    NO_UNROLL for (int c = 0; c < features.channels / 4; ++c) {
        UNROLL for (int m = 0; m < 4; ++m) sums[m] += feature[c] * ((global const float4*)tokenAt(filters, m))[c];
    }
    UNROLL for (int m = 0; m < 4; ++m) {
        logits[(m * size.y + y) * size.x + x] = sums[m].x + sums[m].y + sums[m].z + sums[m].w;
    }
}
