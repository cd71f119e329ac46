#include "pipeline/ground.hpp"

#include <algorithm>
#include <cmath>

namespace flyaway {
namespace {

using Line = std::vector<float>;

/// How steeply the ground is seen to rise toward what stands farther back.
constexpr float usualSlope = 0.3F;
/// Beyond this a straight edge is upright.
constexpr float steepestGround = 2.2F;

/// The line of a string that is drawn tight under the sole.
Line hullOf(std::span<const float> sole) {
    std::vector<int> corners;
    for (int x = 0; x < std::ssize(sole); ++x) {
        while (corners.size() > 1) {
            const int a = corners[corners.size() - 2];
            const int b = corners.back();
            if ((sole[b] - sole[a]) * static_cast<float>(x - a) > (sole[x] - sole[a]) * static_cast<float>(b - a))
                break;
            corners.pop_back();
        }
        corners.push_back(x);
    }
    Line hull(sole.begin(), sole.end());
    for (size_t i = 1; i < corners.size(); ++i) {
        const int a = corners[i - 1];
        const int b = corners[i];
        for (int x = a + 1; x < b; ++x)
            hull[x] = std::lerp(sole[a], sole[b], static_cast<float>(x - a) / static_cast<float>(b - a));
    }
    return hull;
}

/// The columns in which the sole follows a stretch of the hull that is straighter than any ball of its bulk.
std::vector<bool> straightEdges(std::span<const float> sole, const Line& hull, float bulk) {
    const float length = 0.17F * bulk;
    const int count = static_cast<int>(hull.size());
    std::vector<bool> straight(hull.size());
    for (int first = 0, last = 0; first < count; ++first) {
        while (last < count && std::hypot(static_cast<float>(last - first), hull[last] - hull[first]) < length) ++last;
        if (last == count) break;
        const float slope = (hull[last] - hull[first]) / static_cast<float>(last - first);
        float bulge = 0;
        float gap = 0;
        for (int x = first; x <= last; ++x) {
            bulge = std::max(bulge, hull[x] - hull[first] - slope * static_cast<float>(x - first));
            gap = std::max(gap, hull[x] - sole[x]);
        }
        const float slant = std::hypot(1.F, slope);
        if (std::abs(slope) < steepestGround && bulge < 0.018F * length * slant && gap < 0.012F * bulk * slant)
            std::fill(straight.begin() + first, straight.begin() + last + 1, true);
    }
    return straight;
}

/// Walks outward from the lowest point, adding up how far the hull has risen off the ground.
Line underHull(const Line& hull, const std::vector<bool>& straight, float bulk) {
    Line ground = hull;
    const int lowest = static_cast<int>(std::ranges::max_element(hull) - hull.begin());
    for (const int step : {-1, 1}) {
        float lift = 0;
        int touched = lowest;
        for (int x = lowest + step; x >= 0 && x < std::ssize(hull); x += step) {
            lift += std::max(hull[x - step] - hull[x] - usualSlope * std::exp(-lift / (0.02F * bulk)), 0.F);
            ground[x] = hull[x] + lift;
            if (!straight[x] || lift > 0.05F * bulk) continue;
            // What seemed to lift off was only a rounded corner.
            for (lift = 0; touched != x; touched += step) ground[touched + step] = hull[touched + step];
        }
    }
    return ground;
}

/// Whether the sole soon rises on both sides of a column, and by `rise` before it comes any lower.
bool isTip(std::span<const float> sole, int tip, float rise, float bulk) {
    for (const int step : {-1, 1}) {
        for (int x = tip + step; x >= 0 && x < std::ssize(sole) && sole[x] > sole[tip] - rise; x += step) {
            if (sole[x] > sole[tip] || static_cast<float>(std::abs(x - tip)) > 0.12F * bulk) return false;
        }
    }
    return true;
}

} // namespace

float bulkOf(float width, float height) {
    return std::sqrt(width * std::max(width, height));
}

std::vector<float> groundUnder(std::span<const float> sole, float height) {
    const int count = static_cast<int>(sole.size());
    const float bulk = bulkOf(static_cast<float>(count), height);
    const Line hull = hullOf(sole);
    const Line front = underHull(hull, straightEdges(sole, hull, bulk), bulk);
    // A leg that ends a little above the others stands farther back.
    Line ground = front;
    for (int tip = 0; tip < count; ++tip) {
        const float gap = front[tip] - sole[tip];
        if (gap <= 0 || gap > 0.16F * height || !isTip(sole, tip, std::max(0.6F * gap, 0.02F * bulk), bulk)) continue;
        for (int x = 0; x < count; ++x) {
            const float away = std::max(static_cast<float>(std::abs(x - tip)) - 0.015F * bulk, 0.F);
            ground[x] = std::min(ground[x], std::max(sole[x], sole[tip] + usualSlope * away));
        }
    }
    return ground;
}

} // namespace flyaway
