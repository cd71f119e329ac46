#pragma once

#include <algorithm>
#include <cstddef>
#include <string>

namespace flyaway {

constexpr int divideUp(int value, int divisor) {
    return (value + divisor - 1) / divisor;
}

constexpr int roundUp(int value, int multiple) {
    return divideUp(value, multiple) * multiple;
}

struct Size {
    int width = 0;
    int height = 0;

    constexpr size_t area() const { return static_cast<size_t>(width) * static_cast<size_t>(height); }
    constexpr int longSide() const { return std::max(width, height); }
    /// The next level of a pyramid.
    constexpr Size halved() const { return {divideUp(width, 2), divideUp(height, 2)}; }
    bool operator==(const Size&) const = default;
};

inline std::string toString(Size size) {
    return std::to_string(size.width) + "x" + std::to_string(size.height);
}

/// A whole pixel.
struct Point {
    int x = 0;
    int y = 0;

    bool operator==(const Point&) const = default;
};

/// A place in a picture. Pixel (0, 0) spans 0 to 1 on both axes.
struct Position {
    float x = 0;
    float y = 0;

    bool operator==(const Position&) const = default;
};

/// The pixels from (left, top) up to, but not including, (right, bottom).
struct Rect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    static constexpr Rect of(Size size) { return {0, 0, size.width, size.height}; }
    static constexpr Rect at(Point corner, Size size) {
        return {corner.x, corner.y, corner.x + size.width, corner.y + size.height};
    }

    constexpr int width() const { return right - left; }
    constexpr int height() const { return bottom - top; }
    constexpr Size size() const { return {width(), height()}; }
    constexpr Point corner() const { return {left, top}; }
    constexpr bool empty() const { return right <= left || bottom <= top; }
    constexpr bool contains(Point p) const { return p.x >= left && p.x < right && p.y >= top && p.y < bottom; }
    constexpr Rect grown(int by) const { return {left - by, top - by, right + by, bottom + by}; }
    constexpr Rect moved(int dx, int dy) const { return {left + dx, top + dy, right + dx, bottom + dy}; }

    constexpr Rect clipped(Rect to) const {
        const Rect common{std::max(left, to.left), std::max(top, to.top), std::min(right, to.right),
                          std::min(bottom, to.bottom)};
        return common.empty() ? Rect{} : common;
    }

    constexpr Rect united(Rect other) const {
        if (empty()) return other;
        if (other.empty()) return *this;
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }

    bool operator==(const Rect&) const = default;
};

} // namespace flyaway
