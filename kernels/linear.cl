// A linear layer of core/network/linear.hpp.
#include "tokens.clh"

// core/network/linear.cpp has the same number.
#define MOST_GROUPS (LANES == 1 ? 4 : 2)
#include "product.clh"

// `added` is optional, and counts before the activation.
kernel void linear(TOKENS(source), global const float* biases, global const float* weights, TOKENS(added),
                   const int activation, TOKENS(result)) {
    STAGING(staging);
    const Tokens source = tokensOf(source), added = tokensOf(added), result = tokensOf(result);
    const int groups = MOST_GROUPS, channel = firstChannelOf(get_global_id(0), groups);
    const int first = get_global_id(1) * BLOCK, last = countOf(result) - 1;
    if (IS_IDLE(first > last || channel >= result.channels)) return;

    Sums sums;
    global const float* rows[BLOCK];
    EACH_ROW(r) {
        rows[r] = tokenAt(source, min(first + r, last));
        EACH_GROUP(g) sums[r][g] = loadFloats(biases + channel + g * GROUP_STEP);
    }
    const int panelStep = source.channels * PANEL;
    addProducts(sums, groups, rows, source.channels, weights + weightOf(channel, panelStep), panelStep, staging);
    EACH_ROW(r) EACH_GROUP(g) {
        const int at = channel + g * GROUP_STEP;
        if (first + r > last || at >= result.channels) continue;
        const Floats sum = added.channels > 0 ? sums[r][g] + loadFloats(tokenAt(added, first + r) + at) : sums[r][g];
        storeFloats(activated(sum, activation), tokenAt(result, first + r) + at);
    }
}
