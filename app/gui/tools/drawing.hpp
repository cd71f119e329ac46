#pragma once

#include <vector>

#include "flyaway/picture.hpp"

namespace flyaway::gui {

/// What a tool shows over the canvas. Places are in the photo, while widths and sizes are the same at every zoom.
struct Drawing {
    struct Line {
        enum class Style { Plain, Chosen, Faint, Dashed };

        std::vector<Position> points;
        Style style = Style::Plain;
        bool closed = false;
        /// Cubic Béziers: a start, and then two handles and an end for each.
        bool curved = false;

        bool operator==(const Line&) const = default;
    };

    struct Handle {
        enum class Shape { Square, Dot, Ring, Plus, Minus };

        Position at;
        Shape shape = Shape::Square;
        bool chosen = false;

        bool operator==(const Handle&) const = default;
    };

    std::vector<Line> lines;
    std::vector<Handle> handles;
    /// One float channel of any size, stretched over the photo. Where it is positive it is tinted and outlined.
    Picture highlight;

    bool operator==(const Drawing&) const = default;
};

} // namespace flyaway::gui
