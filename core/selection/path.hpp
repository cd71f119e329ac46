// What the pen draws.
#pragma once

#include <array>

#include "flyaway/document.hpp"
#include "imaging/polyline.hpp"

namespace flyaway {

/// A handle that lies on its node is none.
struct PathNode {
    Position at;
    Position in = at;
    Position out = at;

    PathNode moved(Position by) const { return {at + by, in + by, out + by}; }
    bool operator==(const PathNode&) const = default;
};

/// A cubic Bézier: its start, two handles and its end.
using Curve = std::array<Position, 4>;

Position placeOn(const Curve& curve, float along);

struct Path {
    std::vector<PathNode> nodes;
    bool closed = false;
    /// The subject is on the other side than is worked out.
    bool flipped = false;
    /// For a closed path: nothing that was solved counts beside it.
    bool alone = false;
    /// The sigma of its edge, in pixels.
    float feather = 0;

    /// Curve i starts at node i.
    size_t curves() const { return nodes.size() < 2 ? 0 : nodes.size() - (closed ? 0 : 1); }
    Curve curve(size_t index) const;
    /// Adds a node, and leaves the shape as it is.
    void split(size_t index, float along);
    /// It strays from the curves by no more than 1/500 of a pixel. No piece is much longer than `step`, or has no
    /// length.
    Polyline flattened(float step) const;

    bool operator==(const Path&) const = default;
};

using Paths = std::vector<Path>;

/// Marks that make no sense are passed over.
Paths pathsOf(const Document& document);
void setPaths(Document& document, const Paths& paths);

} // namespace flyaway
