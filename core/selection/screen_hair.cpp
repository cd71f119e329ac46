#include "selection/screen_hair.hpp"

#include <cmath>

namespace flyaway {
namespace {

/// The fine lines within `reach` that the screen shows through, and that stand out from its ripples.
FloatMap strandsOnScreen(Queue& queue, const BackdropPlate& plate, const Tint& tint, const FloatMap& reach) {
    const float width = std::max(0.8F * percentOf(reach.size()), 3.F);
    const FloatMap ground = thickParts(queue, plate.contrast, width, 0);
    // The rim of a rod or of a garment is no strand.
    const FloatMap thinnest = dilated(queue, tint.share, -2);
    return FloatMap::of(reach.size(), [&](size_t i) {
        const bool translucent = thinnest[i] > 0.4F && std::abs(tint.hue[i]) < 0.25F;
        return reach.has(i) && translucent && plate.contrast[i] > ground[i] + 0.025F + 4 * plate.ripple;
    });
}

} // namespace

ScreenPlate plateBehindHair(Queue& queue, const BackdropSurvey& survey, const BackdropPlate& first,
                            const FloatMap& covered, const KeyOutline& outline) {
    const Size size = survey.size();
    const float percent = percentOf(size);
    const Tint tint = tintOf(queue, survey, first);
    BackdropPlate smooth = first;
    smooth.roughness = std::min(first.roughness, 3 * first.ripple);
    const FloatMap reach = withStrands(queue, smooth, outline);
    const FloatMap around = dilated(queue, reach, 5 * percent);
    const FloatMap crowded = crowdedWith(queue, strandsOnScreen(queue, first, tint, around), 0.04F);
    // One line may be a crease or a cable.
    const FloatMap tangle = dilated(queue, crowded, -std::max(3.5F * percent, 16.F));
    if (tangle.count() == 0) return {first, tint, tangle};

    const FloatMap hair = dilated(queue, partsTouching(crowded, dilated(queue, tangle, 25 * percent)), 12 * percent);
    // It thins out into a veil with no edges at all, which the first plate took for a shadow.
    const FloatMap near =
        dilated(queue, FloatMap::of(size, [&](size_t i) { return reach.has(i) || crowded.has(i); }), 3 * percent);
    const BackdropPlate plate = plateOf(
        queue, survey, FloatMap::of(size, [&](size_t i) { return covered.has(i) || (hair.has(i) && near.has(i)); }));
    return {plate, tintOf(queue, survey, plate), hair};
}

} // namespace flyaway
