#include "editing/painting.hpp"

#include <cmath>
#include <cstring>

#include "imaging/regions.hpp"

namespace flyaway {
namespace {

int toPixel(float place) {
    return static_cast<int>(std::floor(std::clamp(place, -1e6F, 1e6F)));
}

/// Calls visit(x, y, distance) for the pixels under the brush, with the squared distance from its middle in radii.
template <class Visit>
Rect forEachUnderBrush(Size size, Dab from, Dab to, const Visit& visit) {
    constexpr float halfDiagonal = 0.71F;
    const float reach = std::max({from.radius, to.radius, halfDiagonal});
    const Position way{to.centre.x - from.centre.x, to.centre.y - from.centre.y};
    const float inverseLength = 1 / std::max(way.x * way.x + way.y * way.y, 1e-6F);
    const Rect bounds = Rect{toPixel(std::min(from.centre.x, to.centre.x) - reach),
                             toPixel(std::min(from.centre.y, to.centre.y) - reach),
                             toPixel(std::max(from.centre.x, to.centre.x) + reach) + 1,
                             toPixel(std::max(from.centre.y, to.centre.y) + reach) + 1}
                            .clipped(Rect::of(size));
    for (int y = bounds.top; y < bounds.bottom; ++y) {
        const float dy = static_cast<float>(y) + 0.5F - from.centre.y;
        // Only the part of the way that comes within reach of this row matters.
        const auto acrossAt = [&](float down) { return from.centre.x + way.x * std::clamp(down / way.y, 0.F, 1.F); };
        const bool level = std::abs(way.y) < 1;
        const int left =
            level ? bounds.left
                  : std::max(toPixel(std::min(acrossAt(dy - reach), acrossAt(dy + reach)) - reach), bounds.left);
        const int right =
            level ? bounds.right
                  : std::min(toPixel(std::max(acrossAt(dy - reach), acrossAt(dy + reach)) + reach) + 1, bounds.right);
        for (int x = left; x < right; ++x) {
            const float dx = static_cast<float>(x) + 0.5F - from.centre.x;
            const float along = std::clamp((dx * way.x + dy * way.y) * inverseLength, 0.F, 1.F);
            const float radius = std::max(from.radius + (to.radius - from.radius) * along, halfDiagonal);
            const Position off{dx - way.x * along, dy - way.y * along};
            const float squared = off.x * off.x + off.y * off.y;
            if (squared <= radius * radius) visit(x, y, squared / (radius * radius));
        }
    }
    return bounds;
}

} // namespace

Rect paintLine(WritablePicture& plane, Dab from, Dab to, uint8_t value) {
    uint8_t* pixels = plane.samples<uint8_t>().data();
    const size_t width = plane.size().width;
    return forEachUnderBrush(plane.size(), from, to, [=](int x, int y, float) { pixels[y * width + x] = value; });
}

Rect paintSoftLine(WritablePicture& plane, const Picture& before, Dab from, Dab to, int change) {
    return forEachUnderBrush(plane.size(), from, to, [&](int x, int y, float squaredDistance) {
        const float share = std::min((1 - squaredDistance) * (1 - squaredDistance) * 1.5F, 1.F);
        const auto moved = static_cast<uint8_t>(
            std::clamp(before.row<uint8_t>(y)[x] + static_cast<int>(static_cast<float>(change) * share), 0, 255));
        uint8_t& pixel = plane.row<uint8_t>(y)[x];
        pixel = change > 0 ? std::max(pixel, moved) : std::min(pixel, moved);
    });
}

Rect floodFill(WritablePicture& plane, Point start, uint8_t value) {
    if (!Rect::of(plane.size()).contains(start)) return {};
    const Regions areas = findRegions(plane.view(), plane.row<uint8_t>(start.y)[start.x], Connectivity::Four);
    const int area = areas.at(start);
    for (const auto& run : areas.runs) {
        if (run.region == area) std::fill_n(&plane.row<uint8_t>(run.y)[run.left], run.right - run.left, value);
    }
    return areas.regions[area].bounds;
}

Rect fillOutside(WritablePicture& plane, std::span<const Position> outline, uint8_t value) {
    const Size size = plane.size();
    std::vector<std::pair<int, int>> crossings;
    for (int y = 0; y < size.height; ++y) {
        const float middle = static_cast<float>(y) + 0.5F;
        crossings = {{size.width, 0}};
        for (size_t i = 0; i < outline.size(); ++i) {
            const Position a = outline[i];
            const Position b = outline[(i + 1) % outline.size()];
            if ((a.y < middle) == (b.y < middle)) continue;
            crossings.emplace_back(
                std::clamp(toPixel(a.x + (b.x - a.x) * (middle - a.y) / (b.y - a.y) + 0.5F), 0, size.width),
                a.y < b.y ? 1 : -1);
        }
        std::ranges::sort(crossings);
        // By winding, so that a lasso that overshoots its start has no hole there.
        int winding = 0;
        int from = 0;
        for (const auto& [x, turn] : crossings) {
            if (winding == 0) std::ranges::fill(plane.row<uint8_t>(y).subspan(from, x - from), value);
            winding += turn;
            from = x;
        }
    }
    return Rect::of(size);
}

Rect changedBounds(const Picture& a, const Picture& b, Rect within) {
    Rect bounds;
    for (int y = within.top; y < within.bottom; ++y) {
        const auto first = a.row<const uint8_t>(y).subspan(within.left, within.width());
        const auto second = b.row<const uint8_t>(y).subspan(within.left, within.width());
        if (std::memcmp(first.data(), second.data(), first.size()) == 0) continue;
        const auto left = std::ranges::mismatch(first, second).in1 - first.begin();
        const auto right = first.rend() - std::mismatch(first.rbegin(), first.rend(), second.rbegin()).first;
        bounds = bounds.united({within.left + static_cast<int>(left), y, within.left + static_cast<int>(right), y + 1});
    }
    return bounds;
}

} // namespace flyaway
