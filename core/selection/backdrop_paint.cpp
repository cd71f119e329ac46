#include "selection/backdrop_paint.hpp"

#include "flyaway/labels.hpp"
#include "selection/trimap_making.hpp"

namespace flyaway {

BackdropPaint readPaint(const Picture& labels, Size size) {
    if (!hasLabel(labels, Label::Foreground) && !hasLabel(labels, Label::Background)) {
        const FloatMap nothing(size);
        return {nothing, nothing, nothing};
    }
    const Picture small = shrinkStrokes(labels, size);
    const auto painted = small.samples<Label>();
    const FloatMap marked = FloatMap::of(size, [&](size_t i) { return painted[i] == Label::Background; });
    const Regions parts = partsOf(marked);
    const FloatMap outside = maskOf(parts, size, [&](int part) {
        const Rect bounds = parts.regions[part].bounds;
        return bounds.width() == size.width || bounds.height() == size.height;
    });
    return {FloatMap::of(size, [&](size_t i) { return painted[i] == Label::Foreground; }),
            FloatMap::of(size, [&](size_t i) { return marked.has(i) && !outside.has(i); }), outside, true};
}

FloatMap strokesOn(const FloatMap& strokes, const FloatMap& target, float share) {
    const Regions parts = partsOf(strokes, Connectivity::Eight);
    const std::vector<float> covered = meansOver(parts, target);
    return maskOf(parts, strokes.size(), [&](int part) { return covered[part] > share; });
}

} // namespace flyaway
