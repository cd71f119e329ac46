#include "pipeline/edge.hpp"

#include <cmath>

#include "flyaway/convolution.hpp"
#include "flyaway/expression_parser.hpp"
#include "imaging/morphology.hpp"
#include "imaging/regions.hpp"

namespace flyaway {
namespace {

Expression parse(const std::string& text) {
    return parseExpression(text, {"a", "photo"});
}

/// Every linear change of tone is this one kernel.
Image stretch(Queue& queue, const Image& matte, double from, double to) {
    return evaluate(queue, saturated((Expression::input("a") - from) / (to - from)), {{"a", matte}});
}

Image steepen(Queue& queue, const Image& matte, double factor) {
    return factor <= 1 ? matte : stretch(queue, matte, 0.5 - 0.5 / factor, 0.5 + 0.5 / factor);
}

/// Sets the small islands of what is not `value` to it. Islands on the border may go on outside, and are holes in
/// nothing.
Image removeIslands(Queue& queue, const Image& matte, float value, float largestArea) {
    if (largestArea < 1) return matte;
    const Expression differs = call("absdiff", {Expression::input("a"), value}) > 0.04;
    const Picture mask = queue.download(evaluate(queue, differs, {{"a", matte}}, matte.format.with(Depth::U8)));
    const Regions islands = findRegions(mask, 255, Connectivity::Eight);
    WritablePicture result = queue.download(matte).copy();
    for (const auto& run : islands.runs) {
        const auto& [area, bounds] = islands.regions[run.region];
        const bool open = value == 1 && bounds.clipped(Rect::of(matte.size()).grown(-1)) != bounds;
        if (static_cast<float>(area) <= largestArea && !open)
            std::fill_n(&result.row<float>(run.y)[run.left], run.right - run.left, value);
    }
    return queue.upload(std::move(result));
}

} // namespace

Expression saturated(const Expression& value) {
    return call("clamp", {value, 0.0, 1.0});
}

Image feathered(Queue& queue, const Image& matte, float sigma) {
    if (sigma <= 0) return matte;
    // The ends are pulled in a little, so that rounding leaves solid areas solid.
    return stretch(queue, convolve(queue, matte, Weights::gaussian(sigma), Border::Clamp), 4e-6, 1 - 4e-6);
}

Image shapeEdge(Queue& queue, const Image& matte, const EdgeSettings& settings) {
    Image alpha = removeIslands(queue, removeIslands(queue, matte, 0, settings.specks), 1, settings.holes);
    {
        // A blurred step is 2.5 sigma wide, and steepening brings it back to about two pixels.
        const Progress::Step step(queue.progress(), 0.3F);
        alpha = steepen(queue, feathered(queue, alpha, settings.smooth), settings.smooth * 1.25);
    }
    alpha = dilate(queue, alpha, settings.shift);
    {
        const Progress::Step step(queue.progress(), 0.5F);
        alpha = steepen(queue, feathered(queue, alpha, settings.feather), settings.contrast);
    }
    if (settings.blackPoint > 0 || settings.whitePoint < 1) {
        alpha = stretch(queue, alpha, settings.blackPoint, std::max(settings.whitePoint, settings.blackPoint + 1e-4F));
    }
    return alpha;
}

Image invertAndCompute(Queue& queue, const Image& matte, const Image& photo, const EdgeSettings& settings) {
    Image alpha = settings.invert ? stretch(queue, matte, 1, 0) : matte;
    if (settings.expression.empty()) return alpha;
    return evaluate(queue, saturated(parse(settings.expression)), {{"a", alpha}, {"photo", photo}}, alpha.format);
}

void checkEdgeExpression(const std::string& text) {
    if (!text.empty()) parse(text);
}

} // namespace flyaway
