#include "selection/cast_shadow.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "cast_shadow.cl";

/// The backdrop in full light: a fit that leaves out, round by round, what is darker than it.
SmoothSurface unshadowed(std::vector<ColourSample> samples, Size size) {
    SmoothSurface fit(size, samples);
    for (const float least : {0.97F, 0.98F, 0.985F, 0.99F, 0.99F}) {
        std::erase_if(samples, [&](const ColourSample& sample) {
            return greyOf(sample.colour) < least * greyOf(fit.at(sample.place));
        });
        if (samples.empty()) break;
        fit = SmoothSurface(size, samples);
    }
    return fit;
}

/// Without the faint shade that the backdrop has even far from the subject.
FloatMap aboveTheFolds(Queue& queue, const FloatMap& shade, const FloatMap& subject) {
    const FloatMap far = allBut(dilated(queue, subject, 10 * percentOf(shade.size())));
    const float folds = std::min(quantile(shade, far, 0.8F), 0.1F);
    return FloatMap::of(shade.size(), [&](size_t i) { return std::clamp(2 * (shade[i] - folds), 0.F, shade[i]); });
}

} // namespace

Image findShadow(Queue& queue, const BackdropSurvey& survey, const BackdropPlate& plate, const KeyOutline& outline,
                 const BackdropPaint& paint) {
    const Size size = survey.size();
    const FloatMap& subject = outline.subject;
    const float percent = std::max(percentOf(size), 1.F);
    const std::vector<ColourSample> bare =
        samplesOf(survey, FloatMap::of(size, [&](size_t i) { return !subject.has(i) && !paint.outside.has(i); }));
    if (bare.empty()) return {};
    const Image darkening = queue.image({size});
    queue.launch({file, "shadow_darkening"}, {size}, plate.colours,
                 queue.upload<float>(unshadowed(bare, size).coefficients()), darkening);
    const FloatMap shade = aboveTheFolds(queue, blurred(queue, {queue, darkening}, percent / 3), subject);

    // Folds and dark corners are not the subject's shadow.
    const FloatMap shaded =
        FloatMap::of(size, [&](size_t i) { return shade[i] > 0.01F && !subject.has(i) && !outline.removed.has(i); });
    const FloatMap cast = partsTouching(shaded, dilated(queue, subject, 3 * percent));
    const FloatMap struck = partsTouching(cast, strokesOn(paint.background, cast, 0.5F));
    const FloatMap kept =
        dilated(queue, FloatMap::of(size, [&](size_t i) { return cast.has(i) && !struck.has(i); }), 2 * percent);
    const FloatMap painted = FloatMap::of(
        size, [&](size_t i) { return paint.outside.has(i) || paint.background.has(i) || outline.removed.has(i); });
    const FloatMap barred = dilated(queue, painted, 1.5F * percent);
    const FloatMap allowed =
        blurred(queue, FloatMap::of(size, [&](size_t i) { return kept[i] * (1 - barred[i]); }), 0.6F * percent);
    // The blur's faint tail is cut off, so that painted background is quite clear.
    const FloatMap shadow =
        FloatMap::of(size, [&](size_t i) { return shade[i] * std::max(allowed[i] - 0.2F, 0.F) / 0.8F; });
    return queue.upload(shadow.picture());
}

Image enlargeShadow(Queue& queue, const Image& shadow, Size size, const Float4& view) {
    Image opacity = queue.image({size});
    queue.launch({file, "shadow_enlarge"}, {size}, shadow, view, opacity);
    return opacity;
}

} // namespace flyaway
