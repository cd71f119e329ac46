// Finding and changing the parts of paths.
#pragma once

#include <optional>

#include "selection/path.hpp"

namespace flyaway {

struct PathPart {
    enum class Kind { Node, HandleIn, HandleOut, Between };

    size_t path = 0;
    /// For a place between nodes, the first of them.
    size_t node = 0;
    Kind kind = Kind::Node;
    float along = 0;

    bool isHandle() const { return kind == Kind::HandleIn || kind == Kind::HandleOut; }
};

/// The nearest node or handle within reach, or else the nearest place on a curve. Only one path shows its handles.
std::optional<PathPart> partAt(const Paths& paths, std::optional<size_t> withHandles, Position place, float reach);

/// Unless `apart`, a handle that was in line with the other turns that with it.
void moveHandle(PathNode& node, PathPart::Kind handle, Position to, bool apart);

/// Makes a smooth node, whose outgoing handle lies at the place.
void pullHandles(PathNode& node, Position to);

void reverse(Path& path);

/// The nearest place that lies from another at a multiple of 45 degrees.
Position constrained(Position from, Position place);

} // namespace flyaway
