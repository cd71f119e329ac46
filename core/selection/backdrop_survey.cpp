#include "selection/backdrop_survey.hpp"

#include <cmath>

#include "flyaway/convert.hpp"
#include "flyaway/convolution.hpp"
#include "flyaway/resize.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "backdrop_survey.cl";
constexpr float usualTolerance = 0.07F;
/// The edge that a step of about three 8-bit levels makes.
constexpr float faintestEdge = 0.003F;

Image shrunk(Queue& queue, const Image& photo, Filter filter) {
    return convert(queue, resize(queue, photo, surveySize(photo.size()), {.filter = filter}), 3, Depth::F32);
}

FloatMap sharpnessOf(Queue& queue, const BackdropSurvey& survey) {
    // A shadow changes the chroma of a coloured backdrop too.
    const auto [weakest, strongest] = std::ranges::minmax(survey.colour);
    const float chromaWeight = 0.75F - 3 * std::min(strongest - weakest, 0.25F);
    const Image edges = queue.image({survey.size()});
    queue.launch({file, "survey_edges", 4}, {edges.size()}, survey.softened,
                 convolve(queue, survey.softened, Weights::gaussian(2.8F), Border::Clamp), chromaWeight, edges);
    return {queue, edges};
}

/// On a sweep, a white subject's outline is fainter than the grain of a shadow.
FloatMap edgesOf(const BackdropSurvey& survey) {
    const float faintest = faintestEdge + 3 * survey.noise;
    const float lit = greyOf(survey.colour);
    return FloatMap::of(survey.size(), [&](size_t i) {
        if (survey.screen != Screen::None) return survey.sharpness[i] / faintest;
        const float shade = std::clamp(4 * (lit - greyOf(survey.colourAt(i))) / (lit + 0.1F), 0.F, 1.F);
        return survey.sharpness[i] / (faintest * (0.65F + 0.85F * shade));
    });
}

/// A strip along the photo's border, or along the inside of a box or a lasso.
FloatMap borderOf(Queue& queue, const BackdropPaint& paint, bool withBottom) {
    const Size size = paint.outside.size();
    const int width = std::max(static_cast<int>(percentOf(size)), 1);
    Rect inner = Rect::of(size).grown(-width);
    if (!withBottom) inner.bottom = size.height;
    const FloatMap beside = paint.any ? dilated(queue, paint.outside, static_cast<float>(width)) : paint.outside;
    return FloatMap::of(size, [&](size_t i) {
        const bool marked = paint.outside.has(i) || paint.foreground.has(i);
        return !marked && (beside.has(i) || !inner.contains(beside.placeOf(i)));
    });
}

Rgb medianOf(std::vector<ColourSample> samples) {
    Rgb median{};
    for (size_t c = 0; c < 3 && !samples.empty(); ++c) {
        const auto middle = samples.begin() + std::ssize(samples) / 2;
        std::ranges::nth_element(samples, middle, {}, [&](const ColourSample& sample) { return sample.colour[c]; });
        median[c] = middle->colour[c];
    }
    return median;
}

/// A fit to those of the samples that agree with one, starting from a colour.
SmoothSurface fitTo(const std::vector<ColourSample>& samples, Size size, const Rgb& start, float tolerance) {
    SmoothSurface fit(size, start);
    for (const float widening : {3.F, 2.F, 1.2F, 0.8F}) {
        std::vector<ColourSample> agreeing;
        std::ranges::copy_if(samples, std::back_inserter(agreeing), [&](const ColourSample& sample) {
            return distance(sample.colour, fit.at(sample.place)) < tolerance * widening;
        });
        if (agreeing.empty()) break;
        fit = SmoothSurface(size, agreeing);
    }
    return fit;
}

float shareOf(const std::vector<ColourSample>& samples, Screen screen) {
    const auto count = std::ranges::count(samples, screen, [](const auto& sample) { return screenOf(sample.colour); });
    return static_cast<float>(count) / static_cast<float>(std::max<size_t>(samples.size(), 1));
}

/// A screen has a good part of the rim, or with the room around it in view, of the picture. A green thing that stands
/// on a plain backdrop is none.
Screen findScreen(const std::vector<ColourSample>& rim, const std::vector<ColourSample>& all, bool plainRim) {
    const Screen likelier = shareOf(rim, Screen::Green) + shareOf(all, Screen::Green) >
                                    shareOf(rim, Screen::Blue) + shareOf(all, Screen::Blue)
                                ? Screen::Green
                                : Screen::Blue;
    return shareOf(rim, likelier) > 0.4F || (!plainRim && shareOf(all, likelier) > 0.25F) ? likelier : Screen::None;
}

FloatMap evidenceOf(Queue& queue, const BackdropSurvey& survey, const SmoothSurface& fit) {
    const Image evidence = queue.image({survey.size()});
    queue.launch({file, "survey_evidence", 3}, {survey.size()}, survey.softened,
                 queue.upload<float>(fit.coefficients()), survey.screen, survey.slack, evidence);
    return {queue, evidence};
}

} // namespace

Rgb BackdropSurvey::colourAt(size_t index) const {
    const float* rgb = &pixels.samples<float>()[3 * index];
    return {rgb[0], rgb[1], rgb[2]};
}

Size surveySize(Size photo) {
    return workingSize(photo, 400'000);
}

std::vector<ColourSample> samplesOf(const BackdropSurvey& survey, const FloatMap& mask) {
    const size_t step = mask.count() / 4000 + 1;
    std::vector<ColourSample> samples;
    for (size_t i = 0, seen = 0, area = survey.size().area(); i < area; ++i) {
        if (mask.has(i) && seen++ % step == 0) samples.push_back({mask.placeOf(i), survey.colourAt(i)});
    }
    return samples;
}

BackdropSurvey surveyBackdrop(Queue& queue, const Image& photo, const BackdropPaint& paint, float tolerance) {
    BackdropSurvey survey{.colours = shrunk(queue, photo, Filter::Bilinear),
                          .samples = shrunk(queue, photo, Filter::Nearest),
                          .rim = borderOf(queue, paint, false),
                          .slack = std::sqrt(tolerance / usualTolerance)};
    const Size size = survey.size();
    survey.softened = convolve(queue, survey.colours, Weights::gaussian(0.9F), Border::Clamp);
    survey.pixels = queue.download(survey.softened);

    const std::vector<ColourSample> rim = samplesOf(survey, survey.rim);
    const FloatMap border = borderOf(queue, paint, true);
    survey.colour = medianOf(rim);
    SmoothSurface fit = fitTo(samplesOf(survey, border), size, survey.colour, tolerance);
    const auto fits = [&](size_t i) { return distance(survey.colourAt(i), fit.at(border.placeOf(i))) < tolerance; };
    survey.seeds = FloatMap::of(size, [&](size_t i) { return border.has(i) && fits(i); });

    std::vector<ColourSample> all = samplesOf(
        survey, FloatMap::of(size, [&](size_t i) { return !paint.outside.has(i) && !paint.foreground.has(i); }));
    survey.screen = findScreen(rim, all, shareIn(survey.rim, survey.seeds) > 0.9F);
    if (survey.screen != Screen::None) {
        const auto isOther = [&](const ColourSample& sample) { return screenOf(sample.colour) != survey.screen; };
        std::erase_if(all, isOther);
        std::vector<ColourSample> outer = rim;
        std::erase_if(outer, isOther);
        survey.colour = medianOf(outer.size() * 4 > rim.size() ? outer : all);
        fit = fitTo(all, size, survey.colour, tolerance);
    }
    survey.evidence = evidenceOf(queue, survey, fit);
    if (survey.screen != Screen::None)
        survey.seeds = FloatMap::of(size, [&](size_t i) { return survey.evidence[i] < 0; });

    survey.sharpness = sharpnessOf(queue, survey);
    survey.noise = quantile(survey.sharpness, survey.seeds, 0.5F);
    survey.edges = edgesOf(survey);
    return survey;
}

} // namespace flyaway
