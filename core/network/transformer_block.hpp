#pragma once

#include <functional>
#include <optional>

#include "network/linear.hpp"

namespace flyaway {

/// Sees a model's activations after each layer, for tests.
using TokenObserver = std::function<void(const Tokens&)>;

/// Self-attention and then two linear layers, each after a norm and added to its input.
struct TransformerBlock {
    Norm firstNorm;
    /// To the queries, keys and values.
    Linear projection;
    Linear mixing;
    Norm secondNorm;
    Linear widening;
    Linear narrowing;
    int heads = 1;
    /// As in Attention.
    int window = 0;
    /// A block that has one halves the grid. It takes the input to the new width.
    std::optional<Linear> shortcut;

    struct Result {
        Tokens tokens;
        Tokens projected;
    };

    Result operator()(Queue& queue, const Tokens& source) const;
};

} // namespace flyaway
