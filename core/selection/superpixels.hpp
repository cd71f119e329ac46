#pragma once

#include <array>
#include <vector>

#include "flyaway/picture.hpp"

namespace flyaway {

/// Small patches of like colour (Achanta et al., "SLIC Superpixels", 2012), and which of them touch.
struct Superpixels {
    struct Patch {
        /// The mean in CIE Lab.
        std::array<float, 3> colour{};
        Position centre;
        /// The mean change of lightness from pixel to pixel.
        float texture = 0;
        float area = 0;
        /// Its pixels on the picture's border.
        float border = 0;
    };

    struct Link {
        int from = 0;
        int to = 0;
        /// The length of the common outline, and the mean colour step across it.
        float length = 0;
        float step = 0;
    };

    std::vector<Patch> patches;
    std::vector<Link> links;
    /// For each pixel, row by row.
    std::vector<int> patchOf;
};

/// Cuts an 8-bit RGB picture into patches that are about `side` pixels wide.
Superpixels findSuperpixels(const Picture& photo, int side);

} // namespace flyaway
