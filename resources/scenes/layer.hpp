// What scenes are drawn on. None of it uses the library's kernels, so tests get an independent truth.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "flyaway/geometry.hpp"
#include "scenes/random.hpp"

namespace flyaway::scenes {

/// Linear light, premultiplied.
struct Rgba {
    float r = 0;
    float g = 0;
    float b = 0;
    float a = 0;

    Rgba operator+(Rgba o) const { return {r + o.r, g + o.g, b + o.b, a + o.a}; }
    Rgba operator*(Rgba o) const { return {r * o.r, g * o.g, b * o.b, a * o.a}; }
    Rgba operator*(float by) const { return {r * by, g * by, b * by, a * by}; }
    Rgba lit(float by) const { return {r * by, g * by, b * by, a}; }
    Rgba over(Rgba under) const { return *this + under * (1 - a); }
};

template <class Value>
Value mix(Value a, Value b, float share) {
    return a * (1 - share) + b * share;
}

inline float saturate(float value) {
    return std::clamp(value, 0.F, 1.F);
}

inline Position advance(Position from, float angle, float distance) {
    return {from.x + std::cos(angle) * distance, from.y + std::sin(angle) * distance};
}

template <class Value>
struct Raster {
    Size size;
    std::vector<Value> values;

    explicit Raster(Size extent, Value fill = {}) : size(extent), values(extent.area(), fill) {}

    Value& operator()(int x, int y) { return values[static_cast<size_t>(y) * size.width + x]; }
    const Value& operator()(int x, int y) const { return values[static_cast<size_t>(y) * size.width + x]; }

    /// The value at any place, with the border repeated.
    const Value& near(Position p) const {
        return (*this)(std::clamp(static_cast<int>(p.x), 0, size.width - 1),
                       std::clamp(static_cast<int>(p.y), 0, size.height - 1));
    }

    /// Calls visit(value, x, y) for each pixel of a region.
    template <class Visit>
    void forEach(Rect region, const Visit& visit) {
        region = region.clipped(Rect::of(size));
        for (int y = region.top; y < region.bottom; ++y) {
            for (int x = region.left; x < region.right; ++x) visit((*this)(x, y), x, y);
        }
    }

    template <class Visit>
    void forEach(const Visit& visit) {
        forEach(Rect::of(size), visit);
    }
};

using Layer = Raster<Rgba>;
using Field = Raster<float>;

Position randomPosition(Random& random, Size size);

/// Smooth noise of about unit deviation, with features from `coarsest` down to `finest` pixels.
/// Each octave is `roughness` times as strong as the one before.
Field noise(Random& random, Size size, float coarsest, float finest, float roughness = 0.55F);

/// A Gaussian blur with the border repeated.
template <class Value>
Raster<Value> blurred(const Raster<Value>& raster, float sigma);

/// A point on the centre line of a stroke.
struct Knot {
    Position at;
    float width = 1;
    Rgba colour;
};

/// Draws an antialiased stroke over the layer. One narrower than a pixel covers that share of it.
/// `roundness` darkens its sides, as on a cylinder.
void drawStroke(Layer& layer, std::span<const Knot> knots, float roundness = 0);

/// Draws an ellipse, or a rectangle, whose brightness changes by `slope` from its middle to one end.
void drawPatch(Layer& layer, Position centre, Position radii, float angle, bool rectangle, Rgba colour, float slope);

} // namespace flyaway::scenes
