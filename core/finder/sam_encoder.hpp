// SAM 2's image encoder: Hiera (Ryali et al., 2023) and a feature pyramid.
#pragma once

#include "finder/sam_plan.hpp"
#include "network/transformer_block.hpp"

namespace flyaway {

/// Each has a token for 16x16 pixels of the input.
struct SamFeatures {
    Tokens coarse;
    /// The features of twice and four times the resolution, joined() once and twice.
    Tokens middle;
    Tokens fine;
};

class SamEncoder {
public:
    SamEncoder(Queue& queue, Safetensors& file, const SamPlan& plan = {});

    /// `input` is from networkInput(), with sides that are multiples of 32.
    /// `observer` sees the embeddings, and each block's result.
    SamFeatures operator()(Queue& queue, const Image& input, const TokenObserver& observer = {}) const;

private:
    Linear embedding_;
    Tokens positions_;
    Tokens windowPositions_;
    std::array<std::vector<TransformerBlock>, 4> stages_;
    /// From each stage's result to the decoder's width there.
    std::vector<Linear> laterals_;
};

} // namespace flyaway
