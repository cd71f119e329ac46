#include "selection/backdrop_plate.hpp"

#include "selection/infill.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "backdrop_plate.cl";

FloatMap distanceBetween(Queue& queue, const Image& colours, const Image& plate) {
    const Image distance = queue.image({colours.size()});
    queue.launch({file, "plate_distance"}, {colours.size()}, colours, plate, distance);
    return {queue, distance};
}

/// The subject and what is around the strands that leave it, where blurred or fine hair would pass for a shadow.
FloatMap veiledBy(Queue& queue, const BackdropSurvey& survey, const FloatMap& subject) {
    const Size size = survey.size();
    const FloatMap beside = dilated(queue, subject, 4);
    const FloatMap sharp = FloatMap::of(size, [&](size_t i) { return beside.has(i) || survey.edges[i] > 2; });
    const FloatMap attached = partsTouching(sharp, subject);
    const FloatMap crowded =
        crowdedWith(queue, FloatMap::of(size, [&](size_t i) { return attached.has(i) && !beside.has(i); }), 0.04F);
    return FloatMap::of(size, [&](size_t i) { return subject.has(i) || crowded.has(i); });
}

} // namespace

BackdropPlate plateOf(Queue& queue, const BackdropSurvey& survey, const FloatMap& covered) {
    const Size size = survey.size();
    const bool onScreen = survey.screen != Screen::None;
    const FloatMap veiled = onScreen ? veiledBy(queue, survey, covered) : covered;
    const FloatMap busy =
        dilated(queue, FloatMap::of(size, [&](size_t i) { return veiled.has(i) || survey.edges[i] > 1.5F; }), 2);
    // Half a weight leans on the neighbours, which evens out the noise.
    FloatMap weights = FloatMap::of(size, [&](size_t i) { return 0.51F * (1 - busy[i]); });
    if (weights.count() == 0) weights = survey.seeds;
    BackdropPlate plate{infill(queue, survey.softened, weights)};
    plate.contrast = distanceBetween(queue, survey.colours, plate.colours);

    // Neither loose hair nor the room around a screen is a flaw of it.
    const FloatMap near = dilated(queue, veiled, 4 * percentOf(size));
    const FloatMap far =
        FloatMap::of(size, [&](size_t i) { return !near.has(i) && (!onScreen || survey.seeds.has(i)); });
    const FloatMap single = distanceBetween(queue, survey.samples, plate.colours);
    plate.grain = quantile(single, weights, 0.5F);
    plate.roughness = std::min(quantile(plate.contrast, far, 0.97F), 0.06F);
    plate.ripple = quantile(plate.contrast, far, 0.7F);
    plate.creases = std::min(quantile(plate.contrast, far, 0.99F), 0.2F);
    plate.matching = FloatMap::of(size, [&](size_t i) { return single[i] < 2 * plate.grain + 0.008F; });
    return plate;
}

Tint tintOf(Queue& queue, const BackdropSurvey& survey, const BackdropPlate& plate) {
    const Format format{survey.size()};
    const std::array maps{queue.image(format), queue.image(format), queue.image(format)};
    queue.launch({file, "plate_tint", 2}, {format.size}, survey.colours, plate.colours, survey.screen, maps[0].buffer,
                 maps[1].buffer, maps[2].buffer);
    return {{queue, maps[0]}, {queue, maps[1]}, {queue, maps[2]}};
}

} // namespace flyaway
