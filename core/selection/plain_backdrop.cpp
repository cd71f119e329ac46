#include "selection/plain_backdrop.hpp"

#include "flyaway/error.hpp"
#include "flyaway/expression.hpp"
#include "flyaway/labels.hpp"
#include "selection/backdrop_parts.hpp"
#include "selection/cast_shadow.hpp"
#include "selection/plainness.hpp"
#include "selection/screen_hair.hpp"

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

KeyOutline outlineOf(const FoundBackdrop& found, const FloatMap& subject) {
    const Size size = subject.size();
    return {
        subject, FloatMap::of(size, [&](size_t i) { return subject.has(i) && !found.subject.has(i); }),
        FloatMap::of(size, [&](size_t i) { return (found.subject.has(i) || found.studio.has(i)) && !subject.has(i); })};
}

PlainBackdrop keyedBy(Queue& queue, const FoundBackdrop& found, const BackdropPlate& plate, const KeyOutline& outline) {
    const BackdropSurvey& survey = found.survey;
    const Image mask = queue.upload(outline.subject.picture());
    if (survey.screen == Screen::None)
        return {mask, makeKey(queue, survey, plate, zonesOnSweep(queue, survey, plate, found.bare, outline))};
    const ScreenPlate screen = plateBehindHair(queue, survey, plate, outline.subject, outline);
    const BackdropZones zones = zonesOnScreen(queue, survey, screen, outline);
    return {mask, makeKey(queue, survey, screen.plate, zones), findSpill(queue, survey, screen.tint, zones)};
}

/// `inner` within a zone, and `outer` elsewhere. The solver does what either has no key for.
BackdropKey joined(Queue& queue, const FloatMap& zone, BackdropKey inner, const BackdropKey& outer) {
    if (!outer) return {};
    if (!inner) {
        inner = outer;
        inner.lace = queue.upload(FloatMap(zone.size()).picture());
    }
    const Expression choice =
        call("?:", {Expression::input("zone") > 0.5, Expression::input("inner"), Expression::input("outer")});
    const Image within = queue.upload(zone.picture());
    BackdropKey key = outer;
    for (const auto map :
         {&BackdropKey::zones, &BackdropKey::lace, &BackdropKey::hair, &BackdropKey::plate, &BackdropKey::subject})
        key.*map = evaluate(queue, choice, {{"zone", within}, {"inner", inner.*map}, {"outer", outer.*map}});
    return key;
}

} // namespace

PlainBackdrop PlainBackdrop::showing(Rect region, Size photo) const {
    const auto share = [](int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); };
    PlainBackdrop part = *this;
    part.view = {share(region.left, photo.width), share(region.top, photo.height), share(region.width(), photo.width),
                 share(region.height(), photo.height)};
    return part;
}

FoundBackdrop findPlainBackdrop(Queue& queue, const Image& photo, const FloatMap& outside,
                                const PlainBackdropOptions& options) {
    const FloatMap nothing(outside.size());
    const BackdropPaint box{nothing, nothing, outside, outside.count() > 0};
    const BackdropSurvey survey = surveyBackdrop(queue, photo, box, options.tolerance);
    FoundBackdrop found{survey, BackdropCut(survey, box)};
    BackdropCut& cut = found.cut;
    if (options.mayRefuse) requirePlain(queue, survey, cut.subject());
    found.bare = options.openGaps && survey.screen == Screen::None ? openGaps(queue, survey, cut) : nothing;
    found.studio = studioIn(queue, cut.subject(), survey);
    cut.assign(found.studio, false);
    cut.assign(specksIn(cut.subject()), false);
    found.subject = cut.subject();
    if (!options.openGaps) cut.assign(holesIn(found.subject, survey), true);
    const KeyOutline outline = outlineOf(found, cut.subject());
    found.plate = plateOf(queue, survey, outline.subject);
    found.backdrop = keyedBy(queue, found, found.plate, outline);
    return found;
}

PlainBackdrop correctBackdrop(Queue& queue, const FoundBackdrop& found, const BackdropPaint& paint, bool findsShadow) {
    if (!paint.any && !findsShadow) return found.backdrop;
    BackdropCut cut = found.cut;
    if (paint.any) cut.correct(found.survey, paint);
    const FloatMap before = found.cut.subject();
    const KeyOutline outline = outlineOf(found, cut.subject());
    const FloatMap changed = FloatMap::of(before.size(), [&](size_t i) { return before[i] != outline.subject[i]; });
    PlainBackdrop result = found.backdrop;
    BackdropPlate plate = found.plate;
    if (changed.count() > 0) {
        plate = plateOf(queue, found.survey, outline.subject);
        result = keyedBy(queue, found, plate, outline);
        const FloatMap zone = dilated(queue, changed, std::max(5 * percentOf(before.size()), 8.F));
        result.key = joined(queue, zone, result.key, found.backdrop.key);
    }
    if (findsShadow) result.shadow = findShadow(queue, found.survey, plate, outline, paint);
    return result;
}

Image matteFromBackdrop(Queue& queue, const Image& photo, const PlainBackdrop& backdrop, const Picture& painted,
                        const Trimap& trimap, Blending blending, const std::function<Image()>& solve) {
    if (!backdrop.key) return solve();
    const bool keyDoesAll = backdrop.key.screen != Screen::None && !hasLabel(painted, Label::Unknown);
    return keyedMatte(queue, backdrop.key, photo, painted, trimap.labels(), keyDoesAll ? Image{} : solve(), blending);
}

} // namespace flyaway
