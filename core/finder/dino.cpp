#include "finder/dino.hpp"

namespace flyaway {
namespace {

constexpr float epsilon = 1e-6F;

TransformerBlock readLayer(Queue& queue, Safetensors& file, const DinoPlan& plan, int number) {
    const std::string name = "encoder.layer." + std::to_string(number) + ".";
    const int width = plan.width;
    const auto square = [&](const std::string& part) {
        return LinearWeights::read(file, name + "attention." + part, {width, width});
    };
    const auto gains = [&](const std::string& part) { return file.read(name + part + ".lambda1", {width}); };
    const auto narrowing = LinearWeights::read(file, name + "mlp.fc2", {width, 4 * width});
    return {.firstNorm = {queue, file, name + "norm1", width, epsilon},
            .projection = {queue, LinearWeights::stacked(
                                      {square("attention.query"), square("attention.key"), square("attention.value")})},
            .mixing = {queue, square("output.dense").scaledBy(gains("layer_scale1"))},
            .secondNorm = {queue, file, name + "norm2", width, epsilon},
            .widening = {queue, file, name + "mlp.fc1", width, 4 * width},
            .narrowing = {queue, narrowing.scaledBy(gains("layer_scale2"))},
            .heads = plan.heads};
}

} // namespace

Dino::Dino(Queue& queue, Safetensors& file, const DinoPlan& plan)
    : embedding_(queue, LinearWeights::read(file, "embeddings.patch_embeddings.projection",
                                            {plan.width, 3, patchSide, patchSide})),
      norm_(queue, file, "layernorm", plan.width, epsilon) {
    const int count = 1 + plan.trainedSide * plan.trainedSide;
    const Tokens positions =
        Tokens::of(queue, {count, 1}, file.read("embeddings.position_embeddings", {1, count, plan.width}));
    positions_ = positions.range(1, {plan.trainedSide, plan.trainedSide});
    classToken_ = sum(queue, Tokens::of(queue, {1, 1}, file.read("embeddings.cls_token", {1, 1, plan.width})),
                      positions.range(0, {1, 1}));
    for (int number = 0; number < plan.layers; ++number) layers_.push_back(readLayer(queue, file, plan, number));
}

DinoFeatures Dino::operator()(Queue& queue, const Image& input, const TokenObserver& observer) const {
    const Tokens patches = patchesOf(queue, input, {patchSide, patchSide, 0});
    TransformerBlock::Result last{Tokens::on(queue, {patches.count() + 1, 1}, classToken_.channels)};
    copy(queue, embedding_(queue, patches, {.added = resampled(queue, positions_, patches.grid)}), last.tokens);
    copy(queue, classToken_, last.tokens.range(patches.count(), {1, 1}));
    if (observer) observer(last.tokens);
    DinoFeatures features{patches.grid};
    for (size_t number = 0; number < layers_.size(); ++number) {
        last = layers_[number](queue, last.tokens);
        if (observer) observer(last.tokens);
        if (number + DinoFeatures::keptLayers >= layers_.size())
            features.layers.push_back({norm_(queue, last.tokens), last.projected});
    }
    return features;
}

} // namespace flyaway
