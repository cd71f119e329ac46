// A weights file is "FLYN" and then, for each layer, its NetworkLayer and its values as 16-bit floats: a bias for each
// output, and the weights by panel of outputs, tap, input, and output within the panel. resources/refiner/network.py
// writes it.
#pragma once

#include <string_view>
#include <vector>

#include "imaging/band.hpp"
#include "network/product.hpp"

namespace flyaway {

/// Layers are numbered from 1, and 0 is the network's input.
struct NetworkLayer {
    enum class Kind : int {
        Spatial,   ///< 3x3
        Pointwise, ///< 1x1
        Down,      ///< 2x2 with stride 2
        Up         ///< 1x1 on the level below, enlarged by repeating pixels
    };

    Kind kind;
    int source;
    /// A layer that is added to this one before it is rectified, or -1.
    int added;
    int inputs;
    int outputs;
    /// How often the resolution has been halved.
    int level;
    Band::Reach reach;
    int rectified;

    int taps() const { return kind == Kind::Spatial ? 9 : kind == Kind::Down ? 4 : 1; }
};

struct WeightedLayer {
    NetworkLayer layer;
    /// One row: the biases and then the weights.
    Picture values;
};

/// Throws Error unless the file is whole, its values are finite, and each layer fits those that it reads.
std::vector<WeightedLayer> readWeights(std::string_view file);

} // namespace flyaway
