// Finds a photo's edges for the pen.
#pragma once

#include "selection/path.hpp"

namespace flyaway {

/// The nearest place on a clear edge within the radius, to a fraction of a pixel. Without one, the place itself.
Position snapToEdge(const Picture& photo, Position place, float radius);

/// The curve between two places that keeps best to an edge. It has no handles if a straight line does as well.
Curve curveAlongEdge(const Picture& photo, Position from, Position to);

} // namespace flyaway
