#include "selection/screen.hpp"

#include <cmath>

namespace flyaway {
namespace {

/// For each row from the first point's to the last's, the x of the convex chain that no point lies to the left of.
std::vector<float> leftHull(const std::vector<Point>& points) {
    std::vector<Point> chain;
    for (const Point next : points) {
        while (chain.size() > 1) {
            const Point a = chain[chain.size() - 2];
            const Point b = chain.back();
            if (int64_t{b.x - a.x} * (next.y - a.y) < int64_t{next.x - a.x} * (b.y - a.y)) break;
            chain.pop_back();
        }
        chain.push_back(next);
    }
    std::vector<float> columns{static_cast<float>(chain[0].x)};
    for (size_t i = 1; i < chain.size(); ++i) {
        const int rows = chain[i].y - chain[i - 1].y;
        for (int row = 1; row <= rows; ++row) {
            columns.push_back(std::lerp(static_cast<float>(chain[i - 1].x), static_cast<float>(chain[i].x),
                                        static_cast<float>(row) / static_cast<float>(rows)));
        }
    }
    return columns;
}

/// `index(x, y)` is the place of a pixel when the side in question is turned to the left, and `size` is turned too.
template <class Index>
void markRoom(const FloatMap& screen, Size size, const Index& index, std::vector<bool>& room) {
    std::vector<Point> firsts;
    for (int y = 0; y < size.height; ++y) {
        int x = 0;
        while (x < size.width && !screen.has(index(x, y))) ++x;
        if (x < size.width) firsts.push_back({x, y});
    }
    if (firsts.empty()) return;
    const std::vector<float> hull = leftHull(firsts);
    const float slack = 2 * percentOf(size);
    const int top = firsts[0].y;
    std::erase_if(firsts, [&](Point first) {
        return first.x == 0 || first.x * 3 > size.width || static_cast<float>(first.x) > hull[first.y - top] + slack;
    });
    if (std::ssize(firsts) * 2 < size.height) return;
    // It goes on into the corners, where the next side's room hides the screen.
    for (int y = 0; y < top; ++y) firsts.push_back({static_cast<int>(hull.front()), y});
    for (const auto [edge, y] : firsts) {
        for (int x = 0; x < edge; ++x) room[index(x, y)] = true;
    }
}

} // namespace

Screen screenOf(const Rgb& colour) {
    const auto [red, green, blue] = colour;
    const auto [weakest, strongest] = std::minmax({red, green, blue});
    const float chroma = strongest - weakest;
    if (chroma < 0.12F || chroma < 0.3F * strongest) return Screen::None;
    if (green - std::max(red, blue) > 0.12F * chroma) return Screen::Green;
    return blue - red > 0.5F * chroma && blue - green > 0.12F * chroma ? Screen::Blue : Screen::None;
}

FloatMap roomAround(const FloatMap& screen) {
    const Size size = screen.size();
    const auto at = [&](int x, int y) { return static_cast<size_t>(y) * size.width + x; };
    std::vector<bool> room(size.area());
    markRoom(screen, size, at, room);
    markRoom(screen, size, [&](int x, int y) { return at(size.width - 1 - x, y); }, room);
    markRoom(screen, {size.height, size.width}, [&](int x, int y) { return at(y, x); }, room);
    return FloatMap::of(size, [&](size_t i) -> bool { return room[i]; });
}

} // namespace flyaway
