// Lines of straight pieces, and the pixels near them.
#pragma once

#include <cmath>
#include <functional>
#include <span>
#include <vector>

#include "flyaway/geometry.hpp"

namespace flyaway {

inline Position operator+(Position a, Position b) {
    return {a.x + b.x, a.y + b.y};
}

inline Position operator-(Position a, Position b) {
    return {a.x - b.x, a.y - b.y};
}

inline Position operator*(Position a, float factor) {
    return {a.x * factor, a.y * factor};
}

inline float dot(Position a, Position b) {
    return a.x * b.x + a.y * b.y;
}

inline float lengthOf(Position way) {
    return std::sqrt(dot(way, way));
}

inline Position normalised(Position way) {
    return way * (1 / std::max(lengthOf(way), 1e-12F));
}

/// A quarter turn clockwise, as a picture is seen.
inline Position rightOf(Position way) {
    return {-way.y, way.x};
}

inline Point pixelAt(Position place) {
    const auto whole = [](float value) { return static_cast<int>(std::floor(std::clamp(value, -1e6F, 1e6F))); };
    return {whole(place.x), whole(place.y)};
}

/// The place on a line that is nearest to another.
struct Foot {
    size_t piece = 0;
    /// From 0 to 1.
    float along = 0;
    float distance = 0;
};

/// Piece i runs from point i to point i + 1. A closed line ends with its first point.
struct Polyline {
    std::vector<Position> points;

    size_t pieces() const { return points.empty() ? 0 : points.size() - 1; }
    bool closed() const { return points.size() > 2 && points.front() == points.back(); }
    /// Of a closed line. Positive if its inside is on its right.
    double area() const;
    /// Of length 1, to the right, and halfway between those of the pieces that meet there.
    Position normalAt(size_t point) const;

    Foot footOn(size_t piece, Position place) const;
    /// Of length 1, and to the right.
    Position normalAt(const Foot& foot) const;
    Position placeOf(const Foot& foot) const;
};

/// Calls visit() once for each pixel that is within the reach of its nearest piece, and for a few more.
/// For a pixel further off than `exactWithin`, the piece is one that is nearly the nearest.
void forEachPixelNear(const Polyline& line, std::span<const float> reaches, float exactWithin, Size size,
                      const std::function<void(Point, const Foot&)>& visit);

} // namespace flyaway
