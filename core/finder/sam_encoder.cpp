#include "finder/sam_encoder.hpp"

#include <algorithm>

namespace flyaway {
namespace {

constexpr Patch patch{.side = 7, .stride = 4, .border = 3};
constexpr int trainedSide = 7;
constexpr float epsilon = 1e-6F;

/// A square grid that is stored channel by channel.
Tokens readPlanes(Queue& queue, Safetensors& file, const std::string& name, int channels, int side) {
    const Picture planes = file.read(name, {1, channels, side, side});
    const int count = side * side;
    WritablePicture tokens(Format{{channels, count}});
    for (int token = 0; token < count; ++token) {
        for (int c = 0; c < channels; ++c) tokens.row<float>(token)[c] = planes.samples<float>()[c * count + token];
    }
    return Tokens::of(queue, {side, side}, std::move(tokens));
}

TransformerBlock readBlock(Queue& queue, Safetensors& file, const SamPlan& plan, int stage, bool halves, int number) {
    const std::string name = "vision_encoder.backbone.blocks." + std::to_string(number) + ".";
    const int before = halves ? stage - 1 : stage;
    const int inputs = plan.width << before;
    const int width = plan.width << stage;
    const bool global = std::ranges::contains(plan.globalBlocks, number);
    return {.firstNorm = {queue, file, name + "layer_norm1", inputs, epsilon},
            .projection = {queue, file, name + "attn.qkv", inputs, 3 * width},
            .mixing = {queue, file, name + "attn.proj", width, width},
            .secondNorm = {queue, file, name + "layer_norm2", width, epsilon},
            .widening = {queue, file, name + "mlp.proj_in", width, 4 * width},
            .narrowing = {queue, file, name + "mlp.proj_out", 4 * width, width},
            .heads = 1 << stage,
            .window = global ? 0 : plan.windows.at(before),
            .shortcut = halves ? std::optional(Linear(queue, file, name + "proj", inputs, width)) : std::nullopt};
}

/// The decoder narrows the two finest levels at once, so that is folded in.
LinearWeights readLateral(Safetensors& file, const SamPlan& plan, int stage) {
    const int width = plan.decoderWidth;
    LinearWeights lateral = LinearWeights::read(file, "vision_encoder.neck.convs." + std::to_string(3 - stage),
                                                {width, plan.width << stage, 1, 1});
    if (stage >= 2) return lateral;
    return lateral.followedBy(
        LinearWeights::read(file, "mask_decoder.conv_s" + std::to_string(stage), {width / 8 << stage, width, 1, 1}));
}

} // namespace

SamEncoder::SamEncoder(Queue& queue, Safetensors& file, const SamPlan& plan)
    : embedding_(queue, LinearWeights::read(file, "vision_encoder.backbone.patch_embed.projection",
                                            {plan.width, 3, patch.side, patch.side})),
      positions_(readPlanes(queue, file, "vision_encoder.backbone.pos_embed", plan.width, trainedSide)),
      windowPositions_(
          readPlanes(queue, file, "vision_encoder.backbone.pos_embed_window", plan.width, plan.windows.front())) {
    int number = 0;
    for (int stage = 0; stage < 4; ++stage) {
        for (int block = 0; block < plan.blocks.at(stage); ++block)
            stages_.at(stage).push_back(readBlock(queue, file, plan, stage, stage > 0 && block == 0, number++));
        laterals_.emplace_back(queue, readLateral(file, plan, stage));
    }
}

SamFeatures SamEncoder::operator()(Queue& queue, const Image& input, const TokenObserver& observer) const {
    Tokens tokens = patchesOf(queue, input, patch);
    tokens = embedding_(queue, tokens, {.added = resampled(queue, positions_, tokens.grid, windowPositions_)});
    if (observer) observer(tokens);
    std::array<Tokens, 4> levels;
    for (size_t stage = 0; stage < levels.size(); ++stage) {
        for (const TransformerBlock& block : stages_.at(stage)) {
            // Each is a place where work in the background can give way.
            const Progress::Step step(queue.progress(), 0.25F / static_cast<float>(stages_.at(stage).size()));
            tokens = block(queue, tokens).tokens;
            if (observer) observer(tokens);
        }
        levels.at(stage) = laterals_[stage](queue, tokens);
    }
    return {sum(queue, levels[2], levels[3]), joined(queue, levels[1]), joined(queue, joined(queue, levels[0]))};
}

} // namespace flyaway
