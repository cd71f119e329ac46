#include "matting/trimap_making.hpp"

#include <cmath>
#include <cstring>

#include "base/labels.hpp"
#include "imaging/convert.hpp"
#include "imaging/convolution.hpp"
#include "imaging/morphology.hpp"
#include "imaging/resize.hpp"
#include "matting/best_matte.hpp"
#include "matting/stroke_growth.hpp"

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
    const Image enlarged = resize(queue, convert(queue, draft, 1, Depth::U8), painted.size(),
                                  {.filter = Filter::Bilinear, .antialias = false});
    queue.launch({file, "making_labels", 0.4F}, {labels.size()}, enlarged, queue.upload(painted).buffer, labels.buffer);
    return labels;
}

/// `photo` is a small copy.
Image bandAround(Queue& queue, const Image& photo, const Image& anyMask, const Picture& painted, float width) {
    const Size size = photo.size();
    Image mask = convert(queue, resize(queue, anyMask, size, {.filter = Filter::Bilinear}), 1, Depth::F32);
    const Picture strokes = shrinkStrokes(painted, size);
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
    const Trimap wide(queue, labelsOf(queue, draftAt({mask, mask}, mask, 3 * percent, 3.5F * percent), strokes));
    Image matte = mask;
    if (wide.hasBoth()) {
        const Progress::Step step(queue.progress(), 0.8F);
        matte = convolve(queue, bestMatte(queue, photo, wide), Weights::gaussian(0.7F), Border::Clamp);
    }
    const float rim = std::max(percent / 2, 1.F);
    return labelsOf(queue, draftAt(extremesOf(queue, mask, rim, rim), matte, percent, 1.5F * percent), painted);
}

} // namespace

Picture shrinkStrokes(const Picture& painted, Size size) {
    const Size full = painted.size();
    Picture small = makeLabels(size);
    constexpr std::array<Label, 16> unpainted{};
    std::vector<int> columns(full.width);
    for (int x = 0; x < full.width; ++x) columns[x] = static_cast<int>(int64_t{x} * size.width / full.width);
    for (int y = 0; y < full.height; ++y) {
        const auto from = painted.row<const Label>(y);
        const auto to = small.row<Label>(static_cast<int>(int64_t{y} * size.height / full.height));
        for (size_t x = 0; x < from.size(); ++x) {
            if (from[x] == Label::Foreground || from[x] == Label::Background) to[columns[x]] = from[x];
            // Most of a picture is unpainted, and is passed over in strides.
            while (x + unpainted.size() < from.size() &&
                   std::memcmp(&from[x + 1], unpainted.data(), unpainted.size()) == 0)
                x += unpainted.size();
        }
    }
    return small;
}

Image workingCopy(Queue& queue, const Image& photo, bool forStrokes) {
    return resize(queue, photo, workingSize(photo.size(), forStrokes ? 100'000 : 250'000),
                  {.filter = Filter::Bilinear});
}

Image trimapFromMask(Queue& queue, const Image& photo, const Image& mask, const Picture& painted, float width) {
    return bandAround(queue, workingCopy(queue, photo, false), mask, painted, width);
}

Image trimapFromStrokes(Queue& queue, const Image& photo, const Picture& painted, float leastStrength, float width) {
    const Image small = convert(queue, workingCopy(queue, photo, true), 3, Depth::U8);
    const Picture mask = growStrokes(queue, queue.download(small), shrinkStrokes(painted, small.size()), leastStrength);
    return bandAround(queue, small, queue.upload(mask), painted, width);
}

} // namespace flyaway
