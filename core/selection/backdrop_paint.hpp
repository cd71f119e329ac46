#pragma once

#include "selection/float_map.hpp"

namespace flyaway {

/// What the user has painted on a photo with a plain backdrop, as masks of its working copy.
struct BackdropPaint {
    FloatMap foreground;
    FloatMap background;
    /// The background that a box or a lasso has marked. It ends where it was drawn, while a stroke spreads.
    FloatMap outside;
    bool any = false;
};

BackdropPaint readPaint(const Picture& labels, Size size);

/// Those of the strokes that lie on `target` with more than a share of their area, and so are not just grazing it.
FloatMap strokesOn(const FloatMap& strokes, const FloatMap& target, float share);

} // namespace flyaway
