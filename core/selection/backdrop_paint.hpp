#pragma once

#include "selection/plane.hpp"

namespace flyaway {

/// What the user has painted on a photo with a plain backdrop, as masks of its working copy.
struct BackdropPaint {
    Plane foreground;
    Plane background;
    /// The background that a box or a lasso has marked. It ends where it was drawn, while a stroke spreads.
    Plane outside;
    bool any = false;
};

BackdropPaint readPaint(const Picture& labels, Size size);

/// Those of the strokes that lie on `target` with more than a share of their area, and so are not just grazing it.
Plane strokesOn(const Plane& strokes, const Plane& target, float share);

} // namespace flyaway
