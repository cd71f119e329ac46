#pragma once

#include "selection/float_map.hpp"
#include "selection/smooth_surface.hpp"

namespace flyaway {

/// A backdrop of a colour that subjects seldom have, so that it can be keyed. kernels/backdrop.clh has the same values.
enum class Screen : int { None, Green, Blue };

/// The kind of screen that a colour could be part of.
Screen screenOf(const Rgb& colour);

/// The room that shows beyond a screen's sides and top, given the mask of what is seen of the screen. An edge of the
/// screen is long and convex, which a subject's outline is not. The floor is never taken, as the subject stands on it.
FloatMap roomAround(const FloatMap& screen);

} // namespace flyaway
