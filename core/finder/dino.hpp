// DINOv2 (Oquab et al., 2023): a vision transformer whose features say what each patch is part of.
#pragma once

#include "network/transformer_block.hpp"

namespace flyaway {

/// The defaults are those of dinov2-small.
struct DinoPlan {
    int width = 384;
    int layers = 12;
    int heads = 6;
    /// Of the grid of position embeddings.
    int trainedSide = 37;
};

/// Each is a list of the patches, row by row, and then the class token.
struct DinoFeatures {
    static constexpr size_t keptLayers = 4;

    Size grid;
    /// The last few layers: the result after the model's final norm, and the queries, keys and values as three shares.
    std::vector<TransformerBlock::Result> layers;
};

class Dino {
public:
    static constexpr int patchSide = 14;

    Dino(Queue& queue, Safetensors& file, const DinoPlan& plan = {});

    /// `input` is from networkInput(), in whole patches. `observer` sees the embeddings, and each layer's result.
    DinoFeatures operator()(Queue& queue, const Image& input, const TokenObserver& observer = {}) const;

private:
    Linear embedding_;
    Tokens positions_;
    Tokens classToken_;
    std::vector<TransformerBlock> layers_;
    Norm norm_;
};

} // namespace flyaway
