#include "selection/trimap_making.hpp"

#include <cmath>

#include "flyaway/best_matte.hpp"
#include "flyaway/convert.hpp"
#include "flyaway/convolution.hpp"
#include "flyaway/labels.hpp"
#include "flyaway/resize.hpp"
#include "imaging/morphology.hpp"
#include "imaging/regions.hpp"
#include "selection/stroke_growth.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "trimap_making.cl";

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
    queue.launch({file, "making_draft"}, {draft.size()}, mask.low, mask.high.buffer, matte.low.buffer,
                 matte.high.buffer, draft.buffer);
    return draft;
}

Image labelsOf(Queue& queue, const Image& draft, const Picture& painted) {
    Image labels = queue.image(painted.format());
    queue.launch({file, "making_labels", 1}, {labels.size()}, draft, queue.upload(painted), labels.buffer);
    return labels;
}

Image shrunk(Queue& queue, const Image& photo, size_t mostPixels) {
    return resize(queue, photo, workingSize(photo.size(), mostPixels), {.filter = Filter::Bilinear});
}

/// A trimap and a matte at the size of a small copy of the photo.
struct Trial {
    Image draft;
    Image matte;
};

Trial tryMask(Queue& queue, const Image& photo, const Image& anyMask, const Picture& painted, float width) {
    const Size size = photo.size();
    Image mask = convert(queue, resize(queue, anyMask, size, {.filter = Filter::Bilinear}), 1, Depth::F32);
    const float percent = std::sqrt(static_cast<float>(size.area())) / 100 * width;
    const auto draftAt = [&](const Extremes& outline, const Image& matte, float inward, float outward) {
        // A thin subject would vanish in the band, which therefore narrows until both sides are left.
        for (;; inward /= 2, outward /= 2) {
            Image draft = draftOf(queue, outline, extremesOf(queue, matte, inward, outward));
            const auto [lowest, highest] = std::ranges::minmax(queue.download(draft).samples<float>());
            if (lowest == 0 && highest == 1) return draft;
            if (outward < 0.5F) return mask;
        }
    };

    // A trial matte in a wide band shows where the soft pixels really are.
    const Image wideDraft = draftAt({mask, mask}, mask, 3 * percent, 3.5F * percent);
    const Trimap wide(queue, labelsOf(queue, wideDraft, shrinkStrokes(painted, size)));
    const Image matte = !wide.hasBoth() ? mask : asStep(queue.progress(), 0.8F, [&] {
        return bestMatte(queue, photo, wide, {.prior = {queue, size, mask, queue.upload(painted)}});
    });
    const float rim = std::max(percent / 2, 1.F);
    const Image smooth = convolve(queue, matte, Weights::gaussian(0.7F), Border::Clamp);
    return {draftAt(extremesOf(queue, mask, rim, rim), smooth, percent, 1.5F * percent), matte};
}

Selection enlarged(Queue& queue, const Image& draft, const Image& mask, const Picture& painted) {
    return {labelsOf(queue, draft, painted), {queue, painted.size(), mask, queue.upload(painted)}};
}

} // namespace

Picture shrinkStrokes(const Picture& painted, Size size) {
    const Size full = painted.size();
    WritablePicture small = makeLabels(size);
    const auto columnOf = [&](size_t x) { return static_cast<ptrdiff_t>(x * size.width / full.width); };
    for (int y = 0; y < full.height; ++y) {
        const auto from = painted.row<const Label>(y);
        const auto to = small.row<Label>(static_cast<int>(int64_t{y} * size.height / full.height)).begin();
        for (size_t x = 0, end = 0; x < from.size(); x = end) {
            end = endOfRun(painted.row<const uint8_t>(y), x);
            if (isKnown(from[x])) std::fill(to + columnOf(x), to + columnOf(end - 1) + 1, from[x]);
        }
    }
    return small;
}

Image workingCopy(Queue& queue, const Image& photo, bool forStrokes) {
    return shrunk(queue, photo, forStrokes ? 100'000 : 250'000);
}

Selection trimapFromMask(Queue& queue, const Image& photo, const Image& mask, const Picture& painted, float width) {
    const Trial trial = tryMask(queue, workingCopy(queue, photo, false), mask, painted, width);
    return enlarged(queue, trial.draft, mask, painted);
}

Selection trimapFromStrokes(Queue& queue, const Image& photo, const Picture& painted, float leastStrength,
                            float width) {
    const Image small = convert(queue, workingCopy(queue, photo, true), 3, Depth::U8);
    const Picture strokes = shrinkStrokes(painted, small.size());
    const Picture mask = growStrokes(queue, queue.download(small), strokes, leastStrength);
    // The patches' outline is jagged, so the trial matte makes the better prior.
    const Trial trial = tryMask(queue, shrunk(queue, small, 60'000), queue.upload(mask), painted, width);
    return enlarged(queue, trial.draft, trial.matte, painted);
}

} // namespace flyaway
