#pragma once

#include "matting/band.hpp"
#include "matting/guide.hpp"

namespace flyaway {

constexpr int refinerInputs = 16;

/// What a network sees of an estimate: refinerInputs floats for each pixel of the band's tiles up to `reach`.
Buffer makeRefinerInputs(Queue& queue, const Band& band, Band::Reach reach, const Guide& guide, const Image& labels,
                         const Buffer& estimate);

/// A small U-net that corrects the alpha of an estimate. It runs on a band's tiles alone, and reads zeros elsewhere.
/// Its layers and weights come from a file that resources/refiner/network.py writes.
class Refiner {
public:
    enum class Kind : int {
        Spatial,   ///< 3x3
        Pointwise, ///< 1x1
        Down,      ///< 2x2 with stride 2
        Up         ///< 1x1 on the level below, enlarged by repeating pixels
    };

    /// A layer's entry in the file. Layers are numbered from 1, and 0 is the network's input.
    struct Layer {
        Kind kind;
        int source;
        /// A layer that is added to this one before it is rectified, or -1.
        int added;
        int inputs;
        int outputs;
        int level;
        Band::Reach reach;
        int rectified;
    };

    /// Sees each layer's activations, for tests.
    using Observer = std::function<void(const Layer&, const Image& activations)>;

    Refiner(Queue& queue, std::string_view weightsFile);

    /// The tiles on which it needs inputs.
    Band::Reach reach() const { return layers_.front().reach; }

    /// The last layer's activations.
    Buffer run(Queue& queue, const Band& band, const Buffer& inputs, const Observer& observer = {}) const;

    /// One plane with the corrected alpha, from 0 to 1, on all the band's stored tiles.
    Buffer refine(Queue& queue, const Band& band, const Guide& guide, const Image& labels,
                  const Buffer& estimate) const;

private:
    std::vector<Layer> layers_;
    std::vector<Buffer> weights_;
};

} // namespace flyaway
