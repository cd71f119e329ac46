#pragma once

#include <array>
#include <span>

#include "flyaway/geometry.hpp"

namespace flyaway {

using Rgb = std::array<float, 3>;

/// The largest difference in one channel.
float distance(const Rgb& a, const Rgb& b);

inline float greyOf(const Rgb& colour) {
    return (colour[0] + colour[1] + colour[2]) / 3;
}

struct ColourSample {
    Point place;
    Rgb colour;
};

/// A quadratic in each colour across a picture: an evenly painted wall under uneven light.
class SmoothSurface {
public:
    /// One colour everywhere.
    SmoothSurface(Size size, const Rgb& colour);
    /// By least squares, to at least one sample.
    SmoothSurface(Size size, std::span<const ColourSample> samples);

    Rgb at(Point place) const;

    /// For each colour, the factors of 1, u, v, uu, vv and uv, where u and v run from -1 to 1 across the picture.
    const std::array<float, 18>& coefficients() const { return coefficients_; }

private:
    std::array<float, 6> termsAt(Point place) const;

    Size size_;
    std::array<float, 18> coefficients_{};
};

} // namespace flyaway
