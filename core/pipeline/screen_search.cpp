#include "pipeline/screen_search.hpp"

#include "flyaway/convert.hpp"
#include "flyaway/labels.hpp"
#include "flyaway/resize.hpp"

namespace flyaway {
namespace {

/// A glance at a few thousand pixels, which is all that a photo without a screen costs.
bool showsStudioScreen(Queue& queue, const Image& photo, const Image& labels) {
    const Size size = workingSize(photo.size(), 10'000);
    const Picture sides = queue.download(resize(queue, labels, size, {.filter = Filter::Nearest}));
    const Picture pixels =
        queue.download(convert(queue, resize(queue, photo, size, {.filter = Filter::Nearest}), 3, Depth::F32));
    const auto colourAt = [values = pixels.samples<float>()](size_t i) {
        return Rgb{values[3 * i], values[3 * i + 1], values[3 * i + 2]};
    };
    size_t behind = 0;
    size_t alike = 0;
    for (size_t i = 1; i < size.area(); ++i) {
        if (sides.samples<Label>()[i] != Label::Background) continue;
        const auto [red, green, blue] = colourAt(i);
        const bool vivid = green - std::max(red, blue) > 0.22F * green || blue - std::max(red, green) > 0.45F * blue;
        ++behind;
        if (vivid && screenOf(colourAt(i)) != Screen::None && distance(colourAt(i), colourAt(i - 1)) < 0.05F) ++alike;
    }
    return 5 * alike > 2 * behind;
}

} // namespace

PlainBackdrop findScreenBehind(Queue& queue, const Image& photo, const Image& labels, bool expected) {
    if (!expected && !showsStudioScreen(queue, photo, labels)) return {};
    const Size size = surveySize(photo.size());
    const Picture small = queue.download(resize(queue, labels, size, {.filter = Filter::Nearest}));
    const auto sides = small.samples<Label>();
    const FloatMap nothing(size);
    const FloatMap solid = FloatMap::of(size, [&](size_t i) { return sides[i] == Label::Foreground; });
    const BackdropSurvey survey =
        surveyBackdrop(queue, photo, {solid, nothing, nothing}, PlainBackdropOptions().tolerance);
    if (survey.screen == Screen::None) return {};

    const FloatMap subject = FloatMap::of(
        size, [&](size_t i) { return solid.has(i) || (sides[i] != Label::Background && survey.evidence[i] > 0); });
    const BackdropPlate plate = plateOf(queue, survey, subject);
    const Tint tint = tintOf(queue, survey, plate);
    // What is broad, selected and of the screen's own colour is cloth, which no key would have kept.
    const FloatMap dyed = FloatMap::of(size, [&](size_t i) { return solid.has(i) && tint.share[i] > 0.4F; });
    const FloatMap cloth = thickParts(queue, dyed, std::max(2 * percentOf(size), 3.F), percentOf(size));
    const Outline outline{subject, FloatMap::of(size, [&](size_t i) { return cloth.has(i) && solid.has(i); }), nothing};
    return {.mask = queue.upload(subject.picture()),
            .spill = findSpill(queue, survey, tint, zonesOnScreen(queue, survey, plate, tint, outline))};
}

} // namespace flyaway
