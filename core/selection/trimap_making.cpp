#include "selection/trimap_making.hpp"

#include "base/hash.hpp"
#include "flyaway/labels.hpp"
#include "flyaway/resize.hpp"
#include "selection/sources.hpp"
#include "selection/trial.hpp"

namespace flyaway {
namespace {

Selection fromMask(Queue& queue, KeptTrials& trials, const Image& small, const Image& mask, const Picture& painted,
                   float width) {
    const auto nothing = [&]() -> Picture { return makeLabels(small.size()); };
    const Trial& trial = trials.corrected(queue, trials.first(queue, small, mask, nothing, width), mask, painted);
    return selectionOf(queue, trial.draft(), mask, queue.upload(painted));
}

struct KeptMask {
    Stage<PictureKey> uploaded;
    KeptTrials trials;
};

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

uint64_t contentOf(const Picture& small) {
    const auto bytes = small.samples<char>();
    return hashOf({bytes.data(), bytes.size()});
}

Image workingCopy(Queue& queue, const Image& photo, bool forStrokes) {
    return resize(queue, photo, workingSize(photo.size(), forStrokes ? 100'000 : 250'000),
                  {.filter = Filter::Bilinear});
}

Grid runGrid(Size labels) {
    constexpr int run = 64;
    return {{divideUp(labels.width, run), labels.height}, false};
}

Image labelsOf(Queue& queue, const Image& draft, const Image& painted) {
    Image labels = queue.image(painted.format);
    queue.launch({"trimap_making.cl", "making_labels", 20}, runGrid(labels.size()), draft, painted, labels.buffer);
    return labels;
}

Selection selectionOf(Queue& queue, const Image& draft, const Image& mask, const Image& painted) {
    return {labelsOf(queue, draft, painted), {queue, painted.size(), mask, painted}};
}

Selection trimapFromMask(Queue& queue, const Image& photo, const Image& mask, const Picture& painted, float width) {
    KeptTrials trials;
    return fromMask(queue, trials, workingCopy(queue, photo, false), mask, painted, width);
}

Selection trimapFromMask(Queue& queue, const SourceInput& input, const Picture& mask) {
    auto& kept = input.kept<KeptMask>();
    const Image& uploaded = kept.uploaded.get(queue, {"trimap"}, {mask.identity()}, [&] { return queue.upload(mask); });
    return fromMask(queue, kept.trials, keptWorkingCopy(queue, input, false), uploaded, input.document.labels,
                    input.document.settings.trimap.bandWidth);
}

} // namespace flyaway
