// SAM 2's prompt encoder.
#pragma once

#include "finder/sam_plan.hpp"
#include "network/linear.hpp"

namespace flyaway {

/// A click, or a corner of a box.
struct SamCue {
    enum class Kind { Off, On, TopLeft, BottomRight };

    Kind kind;
    /// From 0 to 1 across the picture.
    Position at;
};

/// Makes the prompt's tokens, on the host.
class SamCueEncoder {
public:
    /// They start with one for whether there is an object, one for the scores, and one for each mask.
    static constexpr int scoreToken = 1;
    static constexpr int firstMaskToken = 2;
    static constexpr int masks = 4;

    SamCueEncoder(Safetensors& file, int width);

    /// A row for each token.
    Picture operator()(std::span<const SamCue> cues) const;

private:
    Picture outputs_;
    Picture kinds_;
    Picture closing_;
    /// A row for x and one for y.
    Picture frequencies_;
};

/// Tells the image's tokens of the mask that a prompt is to correct.
class SamMaskEncoder {
public:
    SamMaskEncoder(Queue& queue, Safetensors& file, int width);

    /// What the tokens have when there is no such mask.
    const Picture& absence() const { return absence_; }
    /// Replaces that in `image`. The logits have four times its resolution.
    Tokens operator()(Queue& queue, const Tokens& image, const Picture& logits) const;

private:
    Picture firstLayer(const Picture& logits) const;

    Picture absence_;
    LinearWeights first_;
    Picture firstGains_;
    Picture firstOffsets_;
    Linear second_;
    Norm norm_;
    Linear last_;
};

} // namespace flyaway
