#pragma once

#include <cmath>

#include "support/support.hpp"

namespace flyaway::test {

/// A red ball and a blue block before a pale wall.
struct TwoObjects {
    static constexpr Size size{400, 300};
    static constexpr Position ball{140, 160};
    static constexpr Position block{320, 190};
    static constexpr Rect blockBounds{285, 140, 355, 240};

    static float fromBall(int x, int y) {
        return std::hypot(static_cast<float>(x) + 0.5F - ball.x, static_cast<float>(y) + 0.5F - ball.y) / 85;
    }

    static Picture photo() {
        return draw({size, 3, Depth::U8}, [](int x, int y, int c) {
            if (fromBall(x, y) < 1) return std::array{0.9F, 0.2F, 0.1F}.at(c) * (1 - fromBall(x + 25, y + 25) / 3);
            if (blockBounds.contains({x, y})) return std::array{0.1F, 0.25F, 0.7F}.at(c);
            return 0.85F - static_cast<float>(y) / 2000;
        });
    }

    static Picture mask(bool withBall, bool withBlock) {
        return draw({size, 1, Depth::U8}, [=](int x, int y, int) {
            return (withBall && fromBall(x, y) < 1) || (withBlock && blockBounds.contains({x, y})) ? 1.F : 0.F;
        });
    }
};

/// Intersection over union of where two pictures are above one half.
inline double overlapOf(const Picture& a, const Picture& b) {
    double both = 0;
    double either = 0;
    for (int y = 0; y < a.size().height; ++y) {
        for (int x = 0; x < a.size().width; ++x) {
            const int count = (a.value({x, y}) > 0.5F ? 1 : 0) + (b.value({x, y}) > 0.5F ? 1 : 0);
            both += count == 2 ? 1 : 0;
            either += count > 0 ? 1 : 0;
        }
    }
    return both / either;
}

} // namespace flyaway::test
