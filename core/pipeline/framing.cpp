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

int wholeLength(double length) {
    return static_cast<int>(std::clamp(std::round(length), 1.0, 1e8));
}

/// The exported pixels that the outline takes on each side.
int rimOf(const Settings& settings) {
    return settings.outline.width > 0 ? static_cast<int>(std::ceil(settings.outline.width)) + 1 : 0;
}

/// The photo's pixels for each exported one, if something is to fit within a size that has lost `lost` pixels.
double shrinkFor(Size needed, Size size, double lost) {
    if (lost > 0 && std::min(size.width, size.height) - lost < 1)
        throw Error("The outline is too wide for a picture of " + toString(size) + ".");
    return std::max(needed.width / (size.width - lost), needed.height / (size.height - lost));
}

Framing aroundSubject(const Settings& settings, Rect shown) {
    const Size wanted = settings.output.size;
    const Rect inner = shown.grown(static_cast<int>(settings.output.margin));
    const int rim = rimOf(settings);
    if (wanted == Size{}) return {inner.grown(rim), inner.grown(rim).size()};
    const Rect frame = inner.grown(static_cast<int>(std::ceil(rim * shrinkFor(inner.size(), wanted, 2 * rim))));
    return {frame, fitted(frame.size(), wanted)};
}

/// The subject is in the middle. It gives up some of its fill only where its shadow would not fit.
Framing onCanvas(const Settings& settings, Rect subject, Rect shown) {
    const Size size = settings.output.canvas;
    const double fill = settings.output.fill;
    const int rims = 2 * rimOf(settings);
    double shrink = shrinkFor(subject.size(), size, rims * 100 / fill) * 100 / fill;
    if (shown != subject) {
        const Size both{subject.width() + 2 * std::max(subject.left - shown.left, shown.right - subject.right),
                        subject.height() + 2 * std::max(subject.top - shown.top, shown.bottom - subject.bottom)};
        shrink = std::max(shrink, shrinkFor(both, size, rims));
    }
    const Size around{wholeLength(size.width * shrink), wholeLength(size.height * shrink)};
    const Point corner{subject.left - (around.width - subject.width()) / 2,
                       subject.top - (around.height - subject.height()) / 2};
    return {Rect::at(corner, around), size};
}

Framing cropped(const Settings& settings, Size photo, Rect subject, Rect shadow) {
    const ExportSettings& output = settings.output;
    if (output.crop == Crop::None) return {Rect::of(photo), output.size == Size{} ? photo : fitted(photo, output.size)};
    if (subject.empty()) throw Error("The matte is empty, so there is no subject to crop to.");
    return output.crop == Crop::Subject ? aroundSubject(settings, subject.united(shadow))
                                        : onCanvas(settings, subject, subject.united(shadow));
}

/// The frame in which what `canvas` shows is scaled about the middle, and then moved.
Rect placed(Rect canvas, const Placement& placement) {
    const Size size{wholeLength(canvas.width() * 100.0 / placement.scale),
                    wholeLength(canvas.height() * 100.0 / placement.scale)};
    const auto start = [](int before, int length, int now, double percent) {
        return before + static_cast<int>(std::lround((length - now) / 2.0 - now * percent / 100));
    };
    return Rect::at({start(canvas.left, canvas.width(), size.width, placement.x),
                     start(canvas.top, canvas.height(), size.height, placement.y)},
                    size);
}

} // namespace

Rect subjectBounds(Queue& queue, const Image& alpha) {
    const Image mask = evaluate(queue, Expression::input("a") > 0.04, {{"a", alpha}}, alpha.format.with(Depth::U8));
    const Regions parts = findRegions(queue.download(mask), 255, Connectivity::Eight);
    if (parts.regions.empty()) return {};
    const size_t speck = std::min<size_t>(parts.regions[parts.largest()].area / 10'000, 20);
    Rect bounds;
    for (const auto& part : parts.regions) {
        if (part.area > speck) bounds = bounds.united(part.bounds);
    }
    return bounds;
}

Layout layOut(const Settings& settings, Size photo, Rect subject, const LaidMap& contactShadow) {
    const auto [canvas, size] = cropped(settings, photo, subject, contactShadow.bounds());
    checkPictureSize(size.width, size.height);
    const Rect frame = placed(canvas, settings.output.subject);
    if (frame.size().longSide() > longestFrameSide)
        throw Error("A canvas of " + toString(size) + " is too narrow for this subject.");
    return {{frame, size}, canvas, contactShadow};
}

size_t largestExportArea(Size photo, const Settings& settings) {
    const ExportSettings& output = settings.output;
    if (output.crop == Crop::Canvas) return output.canvas.area();
    if (output.size != Size{}) return (output.crop == Crop::None ? fitted(photo, output.size) : output.size).area();
    if (output.crop == Crop::None) return photo.area();
    const int shadow = settings.backdrop.contactShadow > 0 ? photo.longSide() / 10 : 0;
    return Rect::of(photo).grown(static_cast<int>(output.margin) + rimOf(settings) + shadow).size().area();
}

} // namespace flyaway
