// A trial matte on a small copy of the photo shows where an outline is soft, and so how wide its band has to be.
#pragma once

#include "compute/stage.hpp"
#include "selection/float_map.hpp"

namespace flyaway {

/// Its pictures are one float channel, of the small copy's size.
class Trial {
public:
    /// The mask has any size and depth, and is white on the subject. `fixed` are labels of the copy's size, and `width`
    /// scales the band.
    Trial(Queue& queue, Image photo, const Image& mask, const Picture& fixed, float width);

    /// Tried again around the places where another mask, or a stroke, says otherwise. The rest stays as it is, since
    /// the reach of a solve spans much of so small a picture.
    Trial corrected(Queue& queue, const Image& mask, const Picture& strokes) const;

    const FloatMap& matte() const { return matte_; }
    const Image& matteOnDevice() const { return matteOnDevice_; }
    /// A trimap: 1, 0 or one half.
    const Image& draft() const { return draft_; }

private:
    Image fitted(Queue& queue, const Image& mask) const;
    /// These scale the band by `share`, and give the mask itself for 0.
    Image wideDraft(Queue& queue, float share) const;
    Image finalDraft(Queue& queue, float share) const;
    Image solve(Queue& queue, const Image& labels) const;

    Image photo_;
    /// Of the source's mask, as it was given.
    Identity given_;
    Image mask_;
    /// A hundredth of the copy's size, times the width.
    float percent_;
    float wideShare_ = 1;
    float finalShare_ = 1;
    Image wide_;
    FloatMap matte_;
    Image matteOnDevice_;
    Image draft_;
};

/// A source's trials, which are made again only when what they depend on has changed.
class KeptTrials {
public:
    /// `fixed` has to follow from the mask.
    const Trial& first(Queue& queue, const Image& photo, const Image& mask, const std::function<Picture()>& fixed,
                       float width);
    /// That one, corrected. `painted` are labels of any size.
    const Trial& corrected(Queue& queue, const Trial& trial, const Image& mask, const Picture& painted);

private:
    struct FirstKey {
        Identity photo;
        Identity mask;
        float width = 1;

        bool operator==(const FirstKey&) const = default;
    };

    struct CorrectedKey {
        Identity draft;
        Identity mask;
        uint64_t strokes = 0;

        bool operator==(const CorrectedKey&) const = default;
    };

    Stage<FirstKey, Trial> first_;
    Stage<CorrectedKey, Trial> corrected_;
};

} // namespace flyaway
