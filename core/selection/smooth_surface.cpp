#include "selection/smooth_surface.hpp"

#include <Eigen/Cholesky>
#include <cmath>
#include <numeric>

namespace flyaway {

float distance(const Rgb& a, const Rgb& b) {
    return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

SmoothSurface::SmoothSurface(Size size, const Rgb& colour) : size_(size) {
    for (size_t c = 0; c < 3; ++c) coefficients_[6 * c] = colour[c];
}

SmoothSurface::SmoothSurface(Size size, std::span<const ColourSample> samples) : size_(size) {
    Eigen::Matrix<double, 6, 6> normal = Eigen::Matrix<double, 6, 6>::Zero();
    Eigen::Matrix<double, 6, 3> right = Eigen::Matrix<double, 6, 3>::Zero();
    for (const ColourSample& sample : samples) {
        const Eigen::Vector<double, 6> terms = Eigen::Vector<float, 6>(termsAt(sample.place).data()).cast<double>();
        normal += terms * terms.transpose();
        right += terms * Eigen::RowVector3f(sample.colour.data()).cast<double>();
    }
    // The small ridge keeps a fit to one part of the picture from running wild in the others.
    normal.diagonal().tail<5>().array() += 1e-4 * static_cast<double>(samples.size());
    const auto factors = normal.llt();
    for (Eigen::Index c = 0; c < 3; ++c) {
        const Eigen::Vector<double, 6> solved = factors.solve(right.col(c));
        std::copy_n(solved.data(), 6, coefficients_.begin() + 6 * c);
    }
}

std::array<float, 6> SmoothSurface::termsAt(Point place) const {
    const float u = static_cast<float>(2 * place.x + 1) / static_cast<float>(size_.width) - 1;
    const float v = static_cast<float>(2 * place.y + 1) / static_cast<float>(size_.height) - 1;
    return {1, u, v, u * u, v * v, u * v};
}

Rgb SmoothSurface::at(Point place) const {
    const auto terms = termsAt(place);
    Rgb colour{};
    for (size_t c = 0; c < 3; ++c)
        colour[c] = std::clamp(std::inner_product(terms.begin(), terms.end(), &coefficients_[6 * c], 0.F), 0.F, 1.F);
    return colour;
}

} // namespace flyaway
