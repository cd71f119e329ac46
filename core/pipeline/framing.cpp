#include "pipeline/framing.hpp"

#include <cmath>

#include "flyaway/expression.hpp"
#include "flyaway/resize.hpp"
#include "imaging/regions.hpp"
#include "io/limits.hpp"

namespace flyaway {
namespace {

/// A frame is never made, but each of its columns and rows has weights.
constexpr int longestFrameSide = 2'000'000;

/// Faint traces and lone specks would otherwise decide the crop.
Rect subjectBounds(Queue& queue, const Image& alpha) {
    const Image mask = evaluate(queue, Expression::input("a") > 0.04, {{"a", alpha}}, alpha.format.with(Depth::U8));
    const Regions parts = findRegions(queue.download(mask), 255, Connectivity::Eight);
    if (parts.regions.empty()) throw Error("The matte is empty, so there is no subject to crop to.");
    const size_t speck = std::min<size_t>(parts.regions[parts.largest()].area / 10'000, 20);
    Rect bounds;
    for (const auto& part : parts.regions) {
        if (part.area > speck) bounds = bounds.united(part.bounds);
    }
    return bounds;
}

} // namespace

Framing frameFor(Queue& queue, const Image& alpha, const ExportSettings& settings) {
    Rect frame = settings.crop == Crop::None ? Rect::of(alpha.size()) : subjectBounds(queue, alpha);
    if (settings.crop == Crop::Subject) frame = frame.grown(static_cast<int>(settings.margin));
    Size size = settings.size == Size{} ? frame.size() : fitted(frame.size(), settings.size);
    if (settings.crop == Crop::Canvas) {
        size = settings.canvas;
        const double shrink = std::max(static_cast<double>(frame.width()) / size.width,
                                       static_cast<double>(frame.height()) / size.height) *
                              100 / settings.fill;
        const auto side = [&](int pixels) {
            return static_cast<int>(std::clamp(std::round(pixels * shrink), 1.0, 1e9));
        };
        const Size around{side(size.width), side(size.height)};
        frame = Rect::at(
            {frame.left - (around.width - frame.width()) / 2, frame.top - (around.height - frame.height()) / 2},
            around);
    }
    checkPictureSize(size.width, size.height);
    if (frame.size().longSide() > longestFrameSide)
        throw Error("A canvas of " + toString(size) + " is too narrow for this subject.");
    return {frame, size};
}

size_t largestExportArea(Size photo, const ExportSettings& settings) {
    if (settings.crop == Crop::Canvas) return settings.canvas.area();
    const int margin = settings.crop == Crop::Subject ? static_cast<int>(settings.margin) : 0;
    if (settings.size == Size{}) return Rect::of(photo).grown(margin).size().area();
    return (settings.crop == Crop::None ? fitted(photo, settings.size) : settings.size).area();
}

} // namespace flyaway
