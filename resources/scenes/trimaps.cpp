#include "scenes/trimaps.hpp"

#include "flyaway/labels.hpp"

namespace flyaway::scenes {
namespace {

/// The chamfer distance from each pixel to the nearest one for which `isSource(x, y)` holds.
template <class Test>
Field distanceTo(Size size, const Test& isSource) {
    Field distance(size);
    distance.forEach([&](float& value, int x, int y) { value = isSource(x, y) ? 0 : 1e6F; });
    for (const int step : {1, -1}) {
        for (int row = 0; row < size.height; ++row) {
            const int y = step > 0 ? row : size.height - 1 - row;
            for (int column = 0; column < size.width; ++column) {
                const int x = step > 0 ? column : size.width - 1 - column;
                float& value = distance(x, y);
                if (row > 0) {
                    const float diagonal = std::min(distance(std::max(x - 1, 0), y - step),
                                                    distance(std::min(x + 1, size.width - 1), y - step));
                    value = std::min({value, distance(x, y - step) + 1, diagonal + 1.4F});
                }
                if (column > 0) value = std::min(value, distance(x - step, y) + 1);
            }
        }
    }
    return distance;
}

/// How deep each pixel lies in the region that may carry a label.
Field depthIn(Label label, const Field& alpha, float tolerance) {
    const float value = label == Label::Foreground ? 1 : 0;
    return distanceTo(alpha.size, [&](int x, int y) { return std::abs(alpha(x, y) - value) > tolerance; });
}

} // namespace

Picture evenTrimap(const Field& alpha, float margin) {
    WritablePicture labels = makeLabels(alpha.size, Label::Unknown);
    for (const Label label : {Label::Foreground, Label::Background}) {
        depthIn(label, alpha, 0.002F).forEach([&](float depth, int x, int y) {
            if (depth > margin) labels.row<Label>(y)[x] = label;
        });
    }
    return labels;
}

Picture paintedTrimap(Random& random, const Field& alpha, float scale) {
    WritablePicture labels = makeLabels(alpha.size, Label::Unknown);
    const float usualMargin = random.logUniform(2.5F, 26) * scale;
    const float tolerance = random.logUniform(0.008F, 0.06F);
    for (const Label label : {Label::Foreground, Label::Background}) {
        const Field depth = depthIn(label, alpha, tolerance);
        const float deepest = std::ranges::max(depth.values);
        const float margin = std::min(usualMargin * random.logUniform(0.45F, 1.8F), deepest * 0.6F);
        const float brush = std::min(random.logUniform(1, 18) * scale, deepest * 0.25F);
        const Field wobble = noise(random, alpha.size, random.logUniform(25, 150) * scale, 14 * scale);
        const float unevenness = random.uniform(0.05F, 0.55F);
        distanceTo(alpha.size, [&](int x, int y) {
            return depth(x, y) > brush + std::max(margin * (1 + wobble(x, y) * unevenness), 0.5F);
        }).forEach([&](float toBrush, int x, int y) {
            if (toBrush <= brush) labels.row<Label>(y)[x] = label;
        });
    }
    return labels;
}

} // namespace flyaway::scenes
