#pragma once

#include <array>
#include <vector>

namespace flyaway {

/// The sizes of a SAM 2 model (Ravi et al., 2024). The defaults are those of sam2.1-hiera-tiny.
struct SamPlan {
    /// Of the encoder's first stage, which has one head. Each later stage doubles both.
    int width = 96;
    std::array<int, 4> blocks{1, 2, 7, 2};
    std::array<int, 4> windows{8, 4, 14, 7};
    /// The blocks that attend to the whole picture.
    std::vector<int> globalBlocks{5, 7, 9};

    int decoderWidth = 256;
    int decoderHeads = 8;
    int decoderHidden = 2048;
};

} // namespace flyaway
