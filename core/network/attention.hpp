#pragma once

#include "network/tokens.hpp"

namespace flyaway {

struct Attention {
    Tokens queries;
    Tokens keys;
    Tokens values;
    /// Each has at most 96 channels, in a multiple of 4.
    int heads = 1;
    /// The side of the squares of keys that queries are kept to, or 0 for all keys. The queries' grid may be half as
    /// fine as the keys'.
    int window = 0;
    /// What a window holds where it overhangs the grid.
    Tokens paddingKey;
    Tokens paddingValue;
};

/// Scaled dot-product attention, on the queries' grid.
Tokens attend(Queue& queue, const Attention& attention);

} // namespace flyaway
