#include "finder/sam_decoder.hpp"

#include <cmath>

#include "network/attention.hpp"

namespace flyaway {
namespace {

/// Reads the layers whose names start alike.
struct Reader {
    Queue& queue;
    Safetensors& file;
    const SamPlan& plan;
    std::string prefix;

    Reader within(const std::string& name) const { return {queue, file, plan, prefix + name + "."}; }
    Linear linear(const std::string& name, int inputs, int outputs) const {
        return {queue, file, prefix + name, inputs, outputs};
    }
    Norm norm(const std::string& name) const { return {queue, file, prefix + name, plan.decoderWidth, 1e-5F}; }
};

/// Attention with its projections, and the norm that follows.
struct AttentionStep {
    Linear query;
    Linear key;
    Linear value;
    Linear mixing;
    Norm norm;
    int heads;

    static AttentionStep read(const Reader& layer, const std::string& name, const std::string& norm, int narrowing) {
        const Reader own = layer.within(name);
        const int width = layer.plan.decoderWidth;
        const int inner = width / narrowing;
        return {own.linear("q_proj", width, inner),
                own.linear("k_proj", width, inner),
                own.linear("v_proj", width, inner),
                own.linear("o_proj", inner, width),
                layer.norm(norm),
                layer.plan.decoderHeads};
    }

    /// From what has been projected already.
    Tokens operator()(Queue& queue, const Tokens& queries, const Tokens& keys, const Tokens& values,
                      const Tokens& added) const {
        return norm(queue, mixing(queue, attend(queue, {queries, keys, values, heads}), {.added = added}));
    }
};

/// The prompt attends to itself and to the image, and then the image to the prompt.
struct TwoWayLayer {
    AttentionStep ownTokens;
    AttentionStep toImage;
    Linear widening;
    Linear narrowing;
    Norm norm;
    AttentionStep toPrompt;

    static TwoWayLayer read(const Reader& layer) {
        const SamPlan& plan = layer.plan;
        return {AttentionStep::read(layer, "self_attn", "layer_norm1", 1),
                AttentionStep::read(layer, "cross_attn_token_to_image", "layer_norm2", 2),
                layer.linear("mlp.proj_in", plan.decoderWidth, plan.decoderHidden),
                layer.linear("mlp.proj_out", plan.decoderHidden, plan.decoderWidth),
                layer.norm("layer_norm3"),
                AttentionStep::read(layer, "cross_attn_image_to_token", "layer_norm4", 2)};
    }

    /// Brings the image's projections up to date with its tokens.
    void project(Queue& queue, SamDecoder::Prepared& image) const {
        const Tokens placed = sum(queue, image.features.coarse, image.places);
        image.keys = toImage.key(queue, placed);
        image.values = toImage.value(queue, image.features.coarse);
        image.queries = toPrompt.query(queue, placed);
    }

    /// `tokens` are empty before the first layer, which starts from the prompt as it is.
    void run(Queue& queue, const Tokens& prompt, Tokens& tokens, SamDecoder::Prepared& image) const {
        const Tokens asking = sum(queue, prompt, tokens);
        tokens = ownTokens(queue, ownTokens.query(queue, asking), ownTokens.key(queue, asking),
                           ownTokens.value(queue, tokens.values ? tokens : prompt), tokens);
        tokens = toImage(queue, toImage.query(queue, sum(queue, prompt, tokens)), image.keys, image.values, tokens);
        const Tokens wide = widening(queue, tokens, {.activation = Activation::Relu});
        tokens = norm(queue, narrowing(queue, wide, {.added = tokens}));
        image.features.coarse = toPrompt(queue, image.queries, toPrompt.key(queue, sum(queue, prompt, tokens)),
                                         toPrompt.value(queue, tokens), image.features.coarse);
    }
};

/// Three linear layers that read one of the output tokens.
struct Head {
    Linear first;
    Linear second;
    Linear last;

    static Head read(const Reader& head, int outputs) {
        const int width = head.plan.decoderWidth;
        return {head.linear("proj_in", width, width), head.linear("layers.0", width, width),
                head.linear("proj_out", width, outputs)};
    }

    Tokens operator()(Queue& queue, const Tokens& tokens, int number) const {
        const Linear::Options rectified{.activation = Activation::Relu};
        return last(queue, second(queue, first(queue, tokens.range(number, {1, 1}), rectified), rectified));
    }
};

/// Takes the image's tokens to four times their resolution.
struct Enlarger {
    Linear first;
    Norm norm;
    Linear second;

    static Enlarger read(const Reader& decoder) {
        const auto& [queue, file, plan, prefix] = decoder;
        const int width = plan.decoderWidth;
        return {{queue, LinearWeights::readEnlarging(file, prefix + "upscale_conv1", width, width / 4)},
                {queue, file, prefix + "upscale_layer_norm", width / 4, 1e-6F},
                {queue, LinearWeights::readEnlarging(file, prefix + "upscale_conv2", width / 4, width / 8)}};
    }

    Tokens operator()(Queue& queue, const SamFeatures& image) const {
        const Tokens middle = first(queue, image.coarse, {.added = image.middle}).split(4);
        return second(queue, norm(queue, middle, Activation::Gelu), {image.fine.split(4), Activation::Gelu}).split(4);
    }
};

} // namespace

struct SamDecoder::Weights {
    SamCueEncoder cueEncoder;
    SamMaskEncoder maskEncoder;
    /// What each of the image's tokens gains when there is no earlier frame and no earlier mask.
    Tokens stillPicture;
    Buffer frequencies;
    std::array<TwoWayLayer, 2> layers;
    AttentionStep lastLook;
    Enlarger enlarger;
    Head scores;
    std::vector<Head> filters;
};

SamDecoder::SamDecoder(Queue& queue, Safetensors& file, const SamPlan& plan) {
    const int width = plan.decoderWidth;
    const Reader model{queue, file, plan};
    const Reader decoder = model.within("mask_decoder");
    const Reader transformer = decoder.within("transformer");
    Weights weights{
        .cueEncoder = {file, width},
        .maskEncoder = {queue, file, width},
        .frequencies = queue.upload(file.read("shared_image_embedding.positional_embedding", {2, width / 2})).buffer,
        .layers = {TwoWayLayer::read(transformer.within("layers.0")),
                   TwoWayLayer::read(transformer.within("layers.1"))},
        .lastLook = AttentionStep::read(transformer, "final_attn_token_to_image", "layer_norm_final_attn", 2),
        .enlarger = Enlarger::read(decoder),
        .scores = Head::read(decoder.within("iou_prediction_head"), SamMasks::count)};
    weights.stillPicture = sum(queue, Tokens::of(queue, {1, 1}, file.read("no_memory_embedding", {1, 1, width})),
                               Tokens::of(queue, {1, 1}, weights.maskEncoder.absence()));
    for (int mask = 0; mask < SamMasks::count; ++mask) {
        const Reader head = decoder.within("output_hypernetworks_mlps." + std::to_string(mask));
        weights.filters.push_back(Head::read(head, width / 8));
    }
    weights_ = std::make_shared<const Weights>(std::move(weights));
}

SamDecoder::Prepared SamDecoder::prepare(Queue& queue, const SamFeatures& features) const {
    Prepared photo{features, Tokens::on(queue, features.coarse.grid, features.coarse.channels)};
    photo.features.coarse = sum(queue, features.coarse, weights_->stillPicture);
    queue.launch({"sam_decoder.cl", "decoder_places", 5}, {{photo.places.channels / 2, photo.places.count()}},
                 weights_->frequencies, photo.places);
    weights_->layers.front().project(queue, photo);
    return photo;
}

SamMasks SamDecoder::operator()(Queue& queue, const Prepared& photo, std::span<const SamCue> cues,
                                const Picture& earlier, const TokenObserver& observer) const {
    const Weights& weights = *weights_;
    const Picture encoded = weights.cueEncoder(cues);
    const Tokens prompt = Tokens::of(queue, {encoded.size().height, 1}, encoded);
    Prepared image = photo;
    if (earlier) image.features.coarse = weights.maskEncoder(queue, image.features.coarse, earlier);
    Tokens tokens;
    for (const TwoWayLayer& layer : weights.layers) {
        if (tokens.values || earlier) layer.project(queue, image);
        layer.run(queue, prompt, tokens, image);
        if (observer) observer(tokens);
        if (observer) observer(image.features.coarse);
    }
    const Tokens& coarse = image.features.coarse;
    const AttentionStep& look = weights.lastLook;
    tokens = look(queue, look.query(queue, sum(queue, prompt, tokens)),
                  look.key(queue, sum(queue, coarse, image.places)), look.value(queue, coarse), tokens);

    const Tokens fine = weights.enlarger(queue, image.features);
    const Tokens filters = Tokens::on(queue, {SamMasks::count, 1}, fine.channels);
    for (int mask = 0; mask < SamMasks::count; ++mask)
        copy(queue, weights.filters[mask](queue, tokens, SamCueEncoder::firstMaskToken + mask),
             filters.range(mask, {1, 1}));
    const Size size{4 * coarse.grid.width, 4 * coarse.grid.height};
    const Image planes = queue.image({{size.width, SamMasks::count * size.height}});
    queue.launch({"sam_decoder.cl", "decoder_masks", 20}, {size, false}, fine, filters, Int2{size.width, size.height},
                 planes.buffer);

    const Picture scores = weights.scores(queue, tokens, SamCueEncoder::scoreToken).download(queue);
    const Picture logits = queue.download(planes);
    SamMasks masks;
    for (int mask = 0; mask < SamMasks::count; ++mask) {
        masks.logits.at(mask) = logits.crop(Rect::at({0, mask * size.height}, size));
        masks.scores.at(mask) = 1 / (1 + std::exp(-scores.samples<float>()[mask]));
    }
    return masks;
}

} // namespace flyaway
