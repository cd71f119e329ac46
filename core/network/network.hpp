#pragma once

#include <functional>

#include "network/tensor.hpp"
#include "network/weights.hpp"

namespace flyaway {

/// A convolutional network that runs on a band's tiles alone, and reads zeros elsewhere.
class Network {
public:
    /// Sees each layer's activations, for tests.
    using Observer = std::function<void(const Tensor&)>;

    Network(Queue& queue, std::span<const WeightedLayer> layers);

    /// The tiles on which it needs inputs.
    Band::Reach reach() const { return layers_.front().reach; }

    /// The last layer's activations.
    Tensor run(Queue& queue, const Band& band, const Tensor& inputs, const Observer& observer = {}) const;

private:
    std::vector<NetworkLayer> layers_;
    /// All layers' values in one buffer, and where those of each start.
    Buffer values_;
    std::vector<int> starts_;
};

} // namespace flyaway
