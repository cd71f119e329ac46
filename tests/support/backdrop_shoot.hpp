// Drawn photos of something before a plain backdrop.
#pragma once

#include <cmath>

#include "flyaway/pipeline.hpp"
#include "selection/smooth_surface.hpp"
#include "support/support.hpp"

namespace flyaway::test::studio {

constexpr Size shootSize{320, 240};
constexpr Rgb green{0.2F, 0.75F, 0.25F};
constexpr Rgb blue{0.15F, 0.3F, 0.85F};
constexpr Rgb lime{0.68F, 0.95F, 0.2F};
constexpr Rgb white{0.94F, 0.94F, 0.94F};
constexpr Rgb skin{0.85F, 0.62F, 0.5F};
constexpr Rgb dark{0.14F, 0.1F, 0.08F};

inline Rgb mixed(Rgb a, const Rgb& b, float share) {
    for (size_t c = 0; c < 3; ++c) a[c] = std::lerp(a[c], b[c], share);
    return a;
}

inline Rgb lit(const Rgb& colour, float light) {
    return mixed({}, colour, light);
}

/// 1 within `radius` of a place, and falling to 0 over as much again.
inline float softSpot(Point p, Point middle, float radius) {
    const auto away = static_cast<float>(std::hypot(p.x - middle.x, p.y - middle.y));
    const float t = std::clamp(2 - away / radius, 0.F, 1.F);
    return t * t * (3 - 2 * t);
}

inline Document documentOf(const Picture& photo) {
    Document document = Document::of({photo});
    document.settings.trimap.source = sourceNamed("plain-backdrop");
    return document;
}

inline Document shoot(const std::function<Rgb(Point)>& colourAt, Size pixels = shootSize) {
    Random random(3);
    Rgb colour{};
    return documentOf(draw({pixels, 3, Depth::U8}, [&](int x, int y, int c) {
        if (c == 0) colour = colourAt({x, y});
        return colour[c] + random.normal(0.003F);
    }));
}

inline Picture alphaOf(const Document& document) {
    return queue().download(Pipeline(document).alpha(queue()));
}

inline Picture cutoutOf(const Document& document) {
    return queue().download(Pipeline(document).cutout(queue()));
}

/// The number of pixels whose alpha is off by more than `limit`.
inline int wrongPixels(const Picture& alpha, const std::function<float(Point)>& truth, float limit = 0.25F) {
    int wrong = 0;
    for (int y = 0; y < alpha.size().height; ++y) {
        for (int x = 0; x < alpha.size().width; ++x) wrong += std::abs(alpha.value({x, y}) - truth({x, y})) > limit;
    }
    return wrong;
}

} // namespace flyaway::test::studio
