// SAM 2's mask decoder, for still pictures.
#pragma once

#include "finder/sam_encoder.hpp"
#include "finder/sam_prompts.hpp"

namespace flyaway {

/// The first is for a prompt that can mean one thing. The others are three things that a click may mean.
struct SamMasks {
    static constexpr int count = SamCueEncoder::masks;

    /// Positive on the object, at a quarter of the input's resolution.
    std::array<Picture, count> logits;
    /// The model's guess of each one's IoU.
    std::array<float, count> scores{};
};

class SamDecoder {
public:
    /// A photo's features, with all that no prompt changes.
    struct Prepared {
        SamFeatures features;
        Tokens places;
        /// What the first layer makes of the image's tokens: keys and values for the prompt, and queries of it.
        Tokens keys;
        Tokens values;
        Tokens queries;
    };

    SamDecoder(Queue& queue, Safetensors& file, const SamPlan& plan = {});

    Prepared prepare(Queue& queue, const SamFeatures& features) const;
    /// `earlier` has the logits of a mask that the cues correct, if any.
    /// `observer` sees the prompt's tokens and the image's after each layer.
    SamMasks operator()(Queue& queue, const Prepared& photo, std::span<const SamCue> cues, const Picture& earlier = {},
                        const TokenObserver& observer = {}) const;

private:
    struct Weights;

    std::shared_ptr<const Weights> weights_;
};

} // namespace flyaway
