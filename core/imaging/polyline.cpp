#include "imaging/polyline.hpp"

namespace flyaway {
namespace {

/// Halves a region again and again, and keeps for each part the pieces that may be nearest to one of its pixels.
struct NearPixels {
    const Polyline& line;
    std::span<const float> reaches;
    float exactWithin;
    const std::function<void(Point, const Foot&)>& visit;
    /// The candidates of each level, one after another.
    std::vector<Foot> stack;

    void visitAll(Rect region, std::span<const Foot> candidates) const {
        for (int y = region.top; y < region.bottom; ++y) {
            for (int x = region.left; x < region.right; ++x) {
                const Position middle{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
                Foot nearest{.distance = INFINITY};
                for (const Foot& candidate : candidates) {
                    if (const Foot foot = line.footOn(candidate.piece, middle); foot.distance < nearest.distance)
                        nearest = foot;
                }
                visit({x, y}, nearest);
            }
        }
    }

    void descend(Rect region, size_t first) {
        const Position half{static_cast<float>(region.width()) / 2, static_cast<float>(region.height()) / 2};
        const Position middle = Position{static_cast<float>(region.left), static_cast<float>(region.top)} + half;
        const float radius = lengthOf(half);
        const size_t own = stack.size();
        for (size_t i = first; i < own; ++i) stack.push_back(line.footOn(stack[i].piece, middle));
        const Foot nearest = std::ranges::min(std::span(stack).subspan(own), {}, &Foot::distance);
        stack.erase(std::remove_if(stack.begin() + static_cast<ptrdiff_t>(own), stack.end(),
                                   [&](const Foot& foot) { return foot.distance > nearest.distance + 2 * radius; }),
                    stack.end());
        const auto candidates = std::span(stack).subspan(own);
        const auto inReach = [&](const Foot& foot) { return foot.distance - radius <= reaches[foot.piece]; };
        if (std::ranges::any_of(candidates, inReach)) {
            if (region.size().longSide() > 4) {
                Rect one = region;
                Rect other = region;
                if (region.width() > region.height()) {
                    one.right = other.left = region.left + region.width() / 2;
                } else {
                    one.bottom = other.top = region.top + region.height() / 2;
                }
                descend(one, own);
                descend(other, own);
            } else {
                visitAll(region, nearest.distance - radius > exactWithin ? std::span(&nearest, 1)
                                                                         : std::span<const Foot>(candidates));
            }
        }
        stack.resize(own);
    }
};

} // namespace

double Polyline::area() const {
    double twice = 0;
    for (size_t i = 0; i < pieces(); ++i)
        twice += double{points[i].x} * points[i + 1].y - double{points[i + 1].x} * points[i].y;
    return twice / 2;
}

Position Polyline::normalAt(size_t point) const {
    const size_t last = pieces() - 1;
    const size_t before = point > 0 ? point - 1 : closed() ? last : 0;
    const size_t after = point <= last ? point : closed() ? 0 : last;
    return normalised(
        rightOf(normalised(points[before + 1] - points[before]) + normalised(points[after + 1] - points[after])));
}

Foot Polyline::footOn(size_t piece, Position place) const {
    const Position way = points[piece + 1] - points[piece];
    const Position off = place - points[piece];
    const float along = std::clamp(dot(off, way) / std::max(dot(way, way), 1e-12F), 0.F, 1.F);
    return {piece, along, lengthOf(off - way * along)};
}

Position Polyline::normalAt(const Foot& foot) const {
    if (foot.along <= 0 || foot.along >= 1) return normalAt(foot.piece + (foot.along >= 1 ? 1 : 0));
    return normalised(rightOf(points[foot.piece + 1] - points[foot.piece]));
}

Position Polyline::placeOf(const Foot& foot) const {
    return points[foot.piece] + (points[foot.piece + 1] - points[foot.piece]) * foot.along;
}

void forEachPixelNear(const Polyline& line, std::span<const float> reaches, float exactWithin, Size size,
                      const std::function<void(Point, const Foot&)>& visit) {
    if (line.pieces() == 0) return;
    NearPixels near{line, reaches, exactWithin, visit, std::vector<Foot>(line.pieces())};
    for (size_t i = 0; i < line.pieces(); ++i) near.stack[i].piece = i;
    near.descend(Rect::of(size), 0);
}

} // namespace flyaway
