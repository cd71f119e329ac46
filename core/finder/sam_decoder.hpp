// SAM 2's prompt encoder and mask decoder, for still pictures.
#pragma once

#include "finder/sam_encoder.hpp"

namespace flyaway {

/// A click, or a corner of a box.
struct SamCue {
    enum class Kind { Off, On, TopLeft, BottomRight };

    Kind kind;
    /// From 0 to 1 across the picture.
    Position at;
};

/// The first is for a prompt that can mean one thing. The others are three things that a click may mean.
struct SamMasks {
    static constexpr int count = 4;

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
    /// `observer` sees the prompt's tokens and the image's after each layer.
    SamMasks operator()(Queue& queue, const Prepared& photo, std::span<const SamCue> cues,
                        const TokenObserver& observer = {}) const;

private:
    struct Weights;

    std::shared_ptr<const Weights> weights_;
};

} // namespace flyaway
