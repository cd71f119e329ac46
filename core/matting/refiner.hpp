#pragma once

#include "flyaway/prior.hpp"
#include "matting/labelled_photo.hpp"
#include "network/network.hpp"

namespace flyaway {

/// The weights that resources/refiner/train.py made, read once.
std::span<const WeightedLayer> baseWeights();
std::span<const WeightedLayer> detailWeights();

/// A small U-net that corrects the alpha of an estimate.
class Refiner {
public:
    /// With `linear` it gives coverage in linear light, and otherwise the alpha for mixing encoded values.
    /// The weights last as long as the program, and stay on the device.
    Refiner(Queue& queue, std::span<const WeightedLayer> weights, bool linear);

    /// What the network sees.
    Tensor inputs(Queue& queue, const Band& band, const LabelledPhoto& labelled, const Prior& prior,
                  const Buffer& estimate) const;

    /// One plane with the corrected alpha, from 0 to 1, on the band's active tiles and the pixels that touch them.
    Buffer refine(Queue& queue, const Band& band, const LabelledPhoto& labelled, const Prior& prior,
                  const Buffer& estimate) const;

private:
    const Network& network_;
    bool linear_;
};

} // namespace flyaway
