#include "selection/plainness.hpp"

#include <cmath>

#include "flyaway/error.hpp"

namespace flyaway {
namespace {

[[noreturn]] void refuse(const std::string& reason) {
    throw Error("the backdrop is not plain: " + reason + ". Raise the tolerance, or use strokes, a mask or a trimap");
}

[[noreturn]] void refuseAsUneven(float share) {
    refuse("only " + std::to_string(std::lround(share * 100)) + "% of the photo's top and sides has one smooth colour");
}

/// The edge that most of an area stays under, against the tolerance.
float textureOf(const BackdropSurvey& survey, const FloatMap& area, float share) {
    return quantile(survey.sharpness, area, share) / survey.slack;
}

/// A screen is keyed by its colour, so it may be creased, and the room may show around it. Grass is too rough for one,
/// and a sky ends at the horizon.
void requireScreen(const BackdropSurvey& survey) {
    const Size size = survey.size();
    const float onRim = shareIn(survey.rim, survey.seeds);
    const Regions parts = partsOf(survey.seeds);
    const bool tall = parts.largest() >= 0 && parts.regions[parts.largest()].bounds.height() * 4 > size.height * 3;
    const bool lit = std::ranges::max(survey.colour) * survey.slack > 0.35F;
    if (onRim * survey.slack < 0.75F && !(tall && lit && survey.seeds.count() * 4 > size.area())) refuseAsUneven(onRim);
    const FloatMap outer = FloatMap::of(size, [&](size_t i) { return survey.seeds.has(i) && survey.rim.has(i); });
    if (textureOf(survey, onRim > 0.5F ? outer : survey.seeds, 0.75F) > 0.012F) refuse("it has a pattern or a texture");
}

/// The more of the rim the subject hides, the smoother the rest has to be to pass for a backdrop.
void requireSweep(Queue& queue, const BackdropSurvey& survey, const FloatMap& subject) {
    const float reached = 1 - shareIn(survey.rim, subject);
    const float agreeing = shareIn(survey.rim, survey.seeds);
    if (reached * survey.slack < 0.75F) refuseAsUneven(std::min(agreeing, reached));
    const FloatMap bare = allBut(dilated(queue, subject, 3));
    const float limit = reached > 0.9F ? std::min(0.0045F + 1.5F * survey.noise, 0.01F) : 0.002F;
    if (textureOf(survey, bare, 0.9F) > limit || shareIn(survey.rim, bare) * survey.slack < 0.6F)
        refuse("it has a pattern or a texture");
    if (agreeing < 0.84F * reached) refuseAsUneven(agreeing);
}

} // namespace

void requirePlain(Queue& queue, const BackdropSurvey& survey, const FloatMap& subject) {
    if (survey.screen != Screen::None) {
        requireScreen(survey);
    } else {
        requireSweep(queue, survey, subject);
    }
    if (subject.count() == 0)
        throw Error("nothing stands out from the plain backdrop. Lower the tolerance, or use strokes");
}

} // namespace flyaway
