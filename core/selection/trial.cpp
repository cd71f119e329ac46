#include "selection/trial.hpp"

#include <cmath>

#include "flyaway/best_matte.hpp"
#include "flyaway/convert.hpp"
#include "flyaway/convolution.hpp"
#include "flyaway/labels.hpp"
#include "flyaway/resize.hpp"
#include "imaging/morphology.hpp"
#include "selection/trimap_making.hpp"

namespace flyaway {
namespace {

/// How far outward, in hundredths of the picture's size, the two bands reach.
constexpr float wideReach = 3.5F;
constexpr float finalReach = 1.5F;

/// The lowest and highest value around each pixel.
struct Extremes {
    Image low;
    Image high;
};

Extremes extremesOf(Queue& queue, const Image& values, float inward, float outward) {
    return {dilate(queue, values, -inward), dilate(queue, values, outward)};
}

Image draftOf(Queue& queue, const Extremes& mask, const Extremes& matte) {
    Image draft = queue.image(mask.low.format);
    queue.launch({"trimap_making.cl", "making_draft"}, {draft.size()}, mask.low, mask.high.buffer, matte.low.buffer,
                 matte.high.buffer, draft.buffer);
    return draft;
}

/// A thin subject would vanish in a band of `pixels`, whose share therefore shrinks until both sides are left.
Image withBothSides(Queue& queue, float pixels, float& share, const std::function<Image()>& draftNow) {
    for (;; share = share * pixels < 0.5F ? 0 : share / 2) {
        Image draft = draftNow();
        if (share == 0) return draft;
        const auto [lowest, highest] = std::ranges::minmax(queue.download(draft).samples<float>());
        if (lowest == 0 && highest == 1) return draft;
    }
}

} // namespace

Trial::Trial(Queue& queue, Image photo, const Image& mask, const Picture& fixed, float width)
    : photo_(std::move(photo)),
      given_(mask.identity()),
      mask_(fitted(queue, mask)),
      percent_(percentOf(photo_.size()) * width) {
    wide_ = withBothSides(queue, wideReach * percent_, wideShare_, [&] { return wideDraft(queue, wideShare_); });
    matteOnDevice_ = solve(queue, labelsOf(queue, wide_, queue.upload(fixed)));
    matte_ = {queue, matteOnDevice_};
    draft_ = withBothSides(queue, finalReach * percent_, finalShare_, [&] { return finalDraft(queue, finalShare_); });
}

Trial Trial::corrected(Queue& queue, const Image& mask, const Picture& strokes) const {
    const Size size = photo_.size();
    const auto painted = strokes.samples<Label>();
    const bool sameMask = mask.identity() == given_;
    if (sameMask && std::ranges::none_of(painted, isKnown)) return *this;

    Trial result = *this;
    if (!sameMask) result.mask_ = fitted(queue, mask);
    const FloatMap before(queue, mask_);
    const FloatMap after(queue, result.mask_);
    const auto sideAt = [&](size_t i) { return matte_.has(i) ? Label::Foreground : Label::Background; };
    // A stroke that only strays into the band is left to the solver, or the band would widen around it, and fill with
    // haze.
    const FloatMap draft(queue, draft_);
    const FloatMap disputed = FloatMap::of(size, [&](size_t i) {
        return before[i] != after[i] ||
               (isKnown(painted[i]) && draft[i] == (painted[i] == Label::Foreground ? 0.F : 1.F));
    });
    if (disputed.count() == 0) return *this;

    const FloatMap zone = dilated(queue, disputed, wideReach * percent_);
    WritablePicture fixed = strokes.copy();
    const auto labels = fixed.samples<Label>();
    for (size_t i = 0; i < labels.size(); ++i) labels[i] = zone.has(i) ? labels[i] : sideAt(i);
    const Image wide = sameMask ? wide_ : result.wideDraft(queue, wideShare_);
    const FloatMap tried(queue, result.solve(queue, labelsOf(queue, wide, queue.upload(std::move(fixed)))));
    result.matte_ = FloatMap::of(size, [&](size_t i) { return zone.has(i) ? tried[i] : matte_[i]; });
    result.matteOnDevice_ = queue.upload(result.matte_.picture());
    result.draft_ = result.finalDraft(queue, finalShare_);
    return result;
}

Image Trial::fitted(Queue& queue, const Image& mask) const {
    return convert(queue, resize(queue, mask, photo_.size(), {.filter = Filter::Bilinear}), 1, Depth::F32);
}

Image Trial::wideDraft(Queue& queue, float share) const {
    if (share == 0) return mask_;
    const float unit = share * percent_;
    return draftOf(queue, {mask_, mask_}, extremesOf(queue, mask_, 3 * unit, wideReach * unit));
}

Image Trial::finalDraft(Queue& queue, float share) const {
    if (share == 0) return mask_;
    const float unit = share * percent_;
    const float rim = std::max(percent_ / 2, 1.F);
    const Image smooth = convolve(queue, matteOnDevice_, Weights::gaussian(0.7F), Border::Clamp);
    return draftOf(queue, extremesOf(queue, mask_, rim, rim), extremesOf(queue, smooth, unit, finalReach * unit));
}

Image Trial::solve(Queue& queue, const Image& labels) const {
    const Trimap trimap(queue, labels);
    if (!trimap.hasBoth()) return mask_;
    const Progress::Step step(queue.progress(), 0.8F);
    return bestMatte(queue, photo_, trimap, {.prior = {queue, photo_.size(), mask_}});
}

const Trial& KeptTrials::first(Queue& queue, const Image& photo, const Image& mask,
                               const std::function<Picture()>& fixed, float width) {
    return first_.get(queue, {"trimap", 0.6F}, {photo.identity(), mask.identity(), width},
                      [&] { return Trial(queue, photo, mask, fixed(), width); });
}

const Trial& KeptTrials::corrected(Queue& queue, const Trial& trial, const Image& mask, const Picture& painted) {
    const Picture strokes = shrinkStrokes(painted, trial.draft().size());
    return corrected_.get(queue, {"trimap", 0.2F}, {trial.draft().identity(), mask.identity(), contentOf(strokes)},
                          [&] { return trial.corrected(queue, mask, strokes); });
}

} // namespace flyaway
