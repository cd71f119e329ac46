#include "selection/backdrop_paint.hpp"

#include "base/labels.hpp"
#include "selection/trimap_making.hpp"

namespace flyaway {

BackdropPaint readPaint(const Picture& labels, Size size) {
    if (!hasLabel(labels, Label::Foreground) && !hasLabel(labels, Label::Background)) {
        const Plane nothing(size);
        return {nothing, nothing, nothing};
    }
    const Picture small = shrinkStrokes(labels, size);
    const auto painted = small.samples<Label>();
    const Plane marked = Plane::of(size, [&](size_t i) { return painted[i] == Label::Background; });
    const Regions parts = partsOf(marked);
    const Plane outside = maskOf(parts, size, [&](int part) {
        const Rect bounds = parts.regions[part].bounds;
        return bounds.width() == size.width || bounds.height() == size.height;
    });
    return {Plane::of(size, [&](size_t i) { return painted[i] == Label::Foreground; }),
            Plane::of(size, [&](size_t i) { return marked.has(i) && !outside.has(i); }), outside, true};
}

Plane strokesOn(const Plane& strokes, const Plane& target, float share) {
    const Regions parts = partsOf(strokes, Connectivity::Eight);
    const std::vector<float> covered = meansOver(parts, target);
    return maskOf(parts, strokes.size(), [&](int part) { return covered[part] > share; });
}

} // namespace flyaway
