#include "pipeline/screen_search.hpp"

#include "flyaway/convert.hpp"
#include "flyaway/labels.hpp"
#include "flyaway/resize.hpp"
#include "selection/screen_hair.hpp"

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

/// What is broad, selected and of the screen's hue, but is neither the bare screen nor hair. No key would keep it.
FloatMap clothIn(Queue& queue, const ScreenPlate& screen, const FloatMap& selected, const FloatMap& solid) {
    const Size size = selected.size();
    const float percent = percentOf(size);
    const FloatMap dyed = FloatMap::of(size, [&](size_t i) {
        return selected.has(i) && screen.tint.share[i] > 0.4F &&
               screen.plate.contrast[i] > 0.04F + screen.plate.roughness;
    });
    const FloatMap broad = partsTouching(thickParts(queue, dyed, std::max(2 * percent, 3.F), 0), solid);
    const FloatMap around = dilated(queue, partsBeyond(broad, screen.hair), percent);
    return FloatMap::of(size, [&](size_t i) { return around.has(i) && (solid.has(i) || dyed.has(i)); });
}

/// The opaque things that the selection leaves out. A lock of hair that it has missed stays near it.
FloatMap clutterAround(Queue& queue, const Tint& tint, const FloatMap& selected) {
    const Size size = selected.size();
    const FloatMap opaque = FloatMap::of(size, [&](size_t i) { return !selected.has(i) && tint.share[i] < 0.3F; });
    const FloatMap far = allBut(dilated(queue, selected, 6 * percentOf(size)));
    const FloatMap broad = thickParts(queue, opaque, std::max(percentOf(size), 3.F), 0);
    return partsTouching(opaque, FloatMap::of(size, [&](size_t i) { return far.has(i) || broad.has(i); }));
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

    const FloatMap selected = FloatMap::of(size, [&](size_t i) { return sides[i] != Label::Background; });
    const FloatMap covered = FloatMap::of(size, [&](size_t i) { return solid.has(i) || survey.evidence[i] > 0; });
    const FloatMap seen = FloatMap::of(size, [&](size_t i) { return selected.has(i) && covered.has(i); });
    const ScreenPlate screen =
        plateBehindHair(queue, survey, plateOf(queue, survey, covered), covered, {seen, nothing, nothing});
    const FloatMap cloth = clothIn(queue, screen, selected, solid);
    const FloatMap subject = FloatMap::of(size, [&](size_t i) { return cloth.has(i) || seen.has(i); });
    const FloatMap clutter = clutterAround(queue, screen.tint, selected);
    const BackdropZones zones = zonesOnScreen(queue, survey, screen, {subject, cloth, clutter});
    const FloatMap beside = dilated(queue, clutter, 3 * percentOf(size));
    const FloatMap loose = FloatMap::of(size, [&](size_t i) { return zones.hair.has(i) && !beside.has(i); });
    return {.mask = queue.upload(subject.picture()),
            .key = makeKey(queue, survey, screen.plate, zones),
            .spill = findSpill(queue, survey, screen.tint, zones),
            .loose = queue.upload(blurred(queue, loose, percentOf(size) / 2).picture())};
}

} // namespace flyaway
