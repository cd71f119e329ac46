#include "selection/spill.hpp"

#include <cmath>

#include "selection/infill.hpp"

namespace flyaway {

Spill findSpill(Queue& queue, const BackdropSurvey& survey, const Tint& tint, const BackdropZones& zones) {
    const Size size = survey.size();
    const float reach = std::max(percentOf(size), 2.F);
    const FloatMap open = allBut(zones.solid);
    const FloatMap cloth = FloatMap::of(size, [&](size_t i) { return zones.garments.has(i) && zones.solid.has(i); });
    const FloatMap tinged =
        FloatMap::of(size, [&](size_t i) { return open.has(i) || (tint.share[i] > 0.01F && !cloth.has(i)); });
    // Among loose hair the screen also shows through gaps that no tinge leads to.
    const FloatMap nearHair = dilated(queue, zones.lacy, 5 * reach);
    const FloatMap inHair = dilated(queue, nearHair, 7 * reach);
    const FloatMap starts = FloatMap::of(size, [&](size_t i) {
        const float faintest = nearHair.has(i) ? 0.05F : 0.12F;
        return open.has(i) || (inHair.has(i) && tint.share[i] > faintest && std::abs(tint.hue[i]) < 0.5F);
    });
    const FloatMap reached = dilated(queue, partsTouching(tinged, starts), reach);
    // The rim of a garment may be as tinged as the cloth beside it.
    const FloatMap deep = dilated(queue, cloth, -1);
    const FloatMap dye = dilated(queue, FloatMap::of(size, [&](size_t i) { return deep[i] * tint.share[i]; }), 6);
    const FloatMap allowance =
        FloatMap::of(size, [&](size_t i) { return reached.has(i) && !deep.has(i) ? std::clamp(dye[i], 0.F, 1.F) : 1; });
    const FloatMap untinged =
        FloatMap::of(size, [&](size_t i) { return zones.solid[i] * (reached.has(i) ? 0.002F : 0.2F); });
    return {queue.upload(allowance.picture()), infill(queue, survey.colours, untinged), survey.screen, survey.colour};
}

Image despill(Queue& queue, const Image& colours, const Spill& spill, float strength, const Float4& view) {
    if (!spill.allowance || strength <= 0) return colours;
    Image result = queue.image(colours.format);
    queue.launch({"spill.cl", "spill_remove", 2}, {colours.size()}, colours, spill.allowance, spill.own, view,
                 spill.screen, Float4{spill.colour[0], spill.colour[1], spill.colour[2], 1}, strength, result);
    return result;
}

} // namespace flyaway
