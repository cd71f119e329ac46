#include "selection/plain_backdrop.hpp"

#include "flyaway/error.hpp"
#include "flyaway/labels.hpp"
#include "selection/backdrop_cut.hpp"
#include "selection/backdrop_parts.hpp"
#include "selection/cast_shadow.hpp"
#include "selection/plainness.hpp"
#include "selection/trimap_making.hpp"

namespace flyaway {
namespace {

/// Gives a sweep's gaps to the backdrop, and returns where it shows within the subject. A screen's are open already.
FloatMap openGaps(Queue& queue, const BackdropSurvey& survey, BackdropCut& cut) {
    const FloatMap subject = cut.subject();
    FloatMap bare = bareWithin(subject, plateOf(queue, survey, subject));
    // A glint may be as white as the paper, but is seldom broad.
    const FloatMap broad = thickParts(queue, blurred(queue, bare, 1), 2, 1);
    cut.openGaps(FloatMap::of(survey.size(), [&](size_t i) { return bare.has(i) && broad.has(i); }));
    return bare;
}

/// Clears the cut of what is no subject, and lets the strokes correct it.
Outline finishOutline(Queue& queue, const BackdropSurvey& survey, const BackdropPaint& paint, bool closeGaps,
                      BackdropCut& cut) {
    const FloatMap studio = studioIn(queue, cut.subject(), survey);
    cut.assign(studio, false);
    cut.assign(specksIn(cut.subject()), false);
    const FloatMap found = cut.subject();
    if (closeGaps) cut.assign(holesIn(found, survey), true);
    if (paint.any) cut.correct(survey, paint);
    const FloatMap subject = cut.subject();
    return {subject, FloatMap::of(survey.size(), [&](size_t i) { return subject.has(i) && !found.has(i); }),
            FloatMap::of(survey.size(), [&](size_t i) { return (found.has(i) || studio.has(i)) && !subject.has(i); })};
}

} // namespace

PlainBackdrop PlainBackdrop::showing(Rect region, Size photo) const {
    const auto share = [](int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); };
    PlainBackdrop part = *this;
    part.view = {share(region.left, photo.width), share(region.top, photo.height), share(region.width(), photo.width),
                 share(region.height(), photo.height)};
    return part;
}

PlainBackdrop findPlainBackdrop(Queue& queue, const Image& photo, const Picture& painted,
                                const PlainBackdropOptions& options) {
    const BackdropPaint paint = readPaint(painted, surveySize(photo.size()));
    const BackdropSurvey survey = surveyBackdrop(queue, photo, paint, options.tolerance);
    BackdropCut cut(survey, paint);
    if (options.mayRefuse && !paint.any) requirePlain(queue, survey, cut.subject());
    const bool onScreen = survey.screen != Screen::None;
    const FloatMap bare = options.openGaps && !onScreen ? openGaps(queue, survey, cut) : FloatMap(survey.size());
    const Outline outline = finishOutline(queue, survey, paint, !options.openGaps, cut);
    const BackdropPlate plate = plateOf(queue, survey, outline.subject);
    const Tint tint = onScreen ? tintOf(queue, survey, plate) : Tint{};
    const BackdropZones zones = onScreen ? zonesOnScreen(queue, survey, plate, tint, outline)
                                         : zonesOnSweep(queue, survey, plate, bare, outline);
    return {queue.upload(outline.subject.picture()), makeKey(queue, survey, plate, zones),
            onScreen ? findSpill(queue, survey, tint, zones) : Spill{},
            options.findShadow ? findShadow(queue, survey, plate, outline, paint) : Image{}};
}

Selection trimapFromBackdrop(Queue& queue, const Image& photo, const PlainBackdrop& backdrop, const Picture& painted,
                             float width) {
    if (!backdrop.key) return trimapFromMask(queue, photo, backdrop.mask, painted, width);
    Image keyed = keyedLabels(queue, backdrop.key, photo, painted);
    if (backdrop.key.screen != Screen::None) return {keyed};
    return trimapFromMask(queue, photo, backdrop.mask, queue.download(keyed), width);
}

Image matteFromBackdrop(Queue& queue, const Image& photo, const PlainBackdrop& backdrop, const Picture& painted,
                        const Trimap& trimap, Blending blending, const std::function<Image()>& solve) {
    if (!backdrop.key) return solve();
    const bool keyDoesAll = backdrop.key.screen != Screen::None && !hasLabel(painted, Label::Unknown);
    return keyedMatte(queue, backdrop.key, photo, painted, trimap.labels(), keyDoesAll ? Image{} : solve(), blending);
}

} // namespace flyaway
