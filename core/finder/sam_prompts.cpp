#include "finder/sam_prompts.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace flyaway {
namespace {

constexpr float epsilon = 1e-6F;
constexpr int firstChannels = 4;
constexpr int secondChannels = 16;

std::string maskLayer(const std::string& name) {
    return "prompt_encoder.mask_embed." + name;
}

LinearWeights without(LinearWeights layer, const Picture& token) {
    WritablePicture biases = layer.biases.copy();
    std::ranges::transform(biases.samples<float>(), token.samples<float>(), biases.samples<float>().begin(),
                           std::minus());
    layer.biases = std::move(biases);
    return layer;
}

} // namespace

SamCueEncoder::SamCueEncoder(Safetensors& file, int width)
    : kinds_(file.read("prompt_encoder.point_embed.weight", {4, width})),
      closing_(file.read("prompt_encoder.not_a_point_embed.weight", {1, width})),
      frequencies_(file.read("prompt_encoder.shared_embedding.positional_embedding", {2, width / 2})) {
    WritablePicture outputs(Format{{width, firstMaskToken + masks}});
    outputs.paste(file.read("mask_decoder.obj_score_token.weight", {1, width}), {0, 0});
    outputs.paste(file.read("mask_decoder.iou_token.weight", {1, width}), {0, scoreToken});
    outputs.paste(file.read("mask_decoder.mask_tokens.weight", {masks, width}), {0, firstMaskToken});
    outputs_ = std::move(outputs);
}

Picture SamCueEncoder::operator()(std::span<const SamCue> cues) const {
    int number = outputs_.size().height;
    const int waves = frequencies_.size().width;
    WritablePicture tokens(Format{{2 * waves, number + static_cast<int>(cues.size()) + 1}});
    tokens.paste(outputs_, {0, 0});
    for (const auto& [kind, at] : cues) {
        const auto token = tokens.row<float>(number++);
        std::ranges::copy(kinds_.row<float>(static_cast<int>(kind)), token.begin());
        for (int c = 0; c < waves; ++c) {
            const float turns =
                (2 * at.x - 1) * frequencies_.row<float>(0)[c] + (2 * at.y - 1) * frequencies_.row<float>(1)[c];
            token[c] += std::sin(2 * std::numbers::pi_v<float> * turns);
            token[waves + c] += std::cos(2 * std::numbers::pi_v<float> * turns);
        }
    }
    tokens.paste(closing_, {0, number});
    return tokens;
}

SamMaskEncoder::SamMaskEncoder(Queue& queue, Safetensors& file, int width)
    : absence_(file.read("prompt_encoder.no_mask_embed.weight", {1, width})),
      first_(LinearWeights::read(file, maskLayer("conv1"), {firstChannels, 1, 2, 2})),
      firstGains_(file.read(maskLayer("layer_norm1.weight"), {firstChannels})),
      firstOffsets_(file.read(maskLayer("layer_norm1.bias"), {firstChannels})),
      second_(queue, LinearWeights::read(file, maskLayer("conv2"), {secondChannels, firstChannels, 2, 2})),
      norm_(queue, file, maskLayer("layer_norm2"), secondChannels, epsilon),
      last_(queue, without(LinearWeights::read(file, maskLayer("conv3"), {width, secondChannels, 1, 1}), absence_)) {}

/// It is too narrow for the kernels. Its results are laid out as the second layer's inputs.
Picture SamMaskEncoder::firstLayer(const Picture& logits) const {
    const Size size = logits.size().halved();
    WritablePicture tokens(Format{{4 * firstChannels, static_cast<int>(size.halved().area())}});
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const auto upper = logits.row<float>(2 * y).subspan(2 * x);
            const auto lower = logits.row<float>(2 * y + 1).subspan(2 * x);
            const std::array square{upper[0], upper[1], lower[0], lower[1]};
            std::array<float, firstChannels> sums{};
            for (int c = 0; c < firstChannels; ++c) {
                sums[c] = std::inner_product(square.begin(), square.end(), first_.weights.row<float>(c).begin(),
                                             first_.biases.samples<float>()[c]);
            }
            const float mean = std::ranges::fold_left(sums, 0.F, std::plus()) / firstChannels;
            for (float& value : sums) value -= mean;
            const float variance = std::inner_product(sums.begin(), sums.end(), sums.begin(), 0.F) / firstChannels;
            const auto token = tokens.row<float>(y / 2 * (size.width / 2) + x / 2);
            for (int c = 0; c < firstChannels; ++c) {
                const float value = sums[c] / std::sqrt(variance + epsilon) * firstGains_.samples<float>()[c] +
                                    firstOffsets_.samples<float>()[c];
                token[4 * c + y % 2 * 2 + x % 2] = value / 2 * (1 + std::erf(value / std::numbers::sqrt2_v<float>));
            }
        }
    }
    return tokens;
}

Tokens SamMaskEncoder::operator()(Queue& queue, const Tokens& image, const Picture& logits) const {
    const Tokens narrow = second_(queue, Tokens::of(queue, image.grid, firstLayer(logits)));
    return last_(queue, norm_(queue, narrow, Activation::Gelu), {.added = image});
}

} // namespace flyaway
