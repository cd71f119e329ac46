#include "matting/refiner.hpp"

#include "base/embedded.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "refiner.cl";
constexpr int inputChannels = 16;

} // namespace

std::span<const WeightedLayer> baseWeights() {
    static const auto layers = readWeights(embeddedFile("base.weights"));
    return layers;
}

std::span<const WeightedLayer> detailWeights() {
    static const auto layers = readWeights(embeddedFile("detail.weights"));
    return layers;
}

Refiner::Refiner(Queue& queue, std::span<const WeightedLayer> weights, bool linear)
    : network_(queue.kept(std::to_string(reinterpret_cast<uintptr_t>(weights.data())),
                          [&] { return Network(queue, weights); })),
      linear_(linear) {}

Tensor Refiner::inputs(Queue& queue, const Band& band, const LabelledPhoto& labelled, const Prior& prior,
                       const Buffer& estimate) const {
    Tensor result = Tensor::on(queue, band.count(network_.reach()), 0, inputChannels);
    queue.launch({file, "refiner_inputs", 6}, band.grid(network_.reach()), band, labelled, prior, int{linear_},
                 estimate, result.values);
    return result;
}

Buffer Refiner::refine(Queue& queue, const Band& band, const LabelledPhoto& labelled, const Prior& prior,
                       const Buffer& estimate) const {
    const Tensor seen = inputs(queue, band, labelled, prior, estimate);
    const Tensor gains = network_.run(queue, band, seen);
    Buffer alpha = band.planes(queue, 1);
    queue.launch({file, "refiner_correct", 3}, band.grid(Band::Stored), band, band.count(Band::Active), seen.values,
                 gains.values, estimate, alpha);
    return alpha;
}

} // namespace flyaway
