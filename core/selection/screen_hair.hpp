// Dark hair before a screen has the colour of a shade on it, so only its strands can tell the two apart.
#pragma once

#include "selection/backdrop_zones.hpp"

namespace flyaway {

/// Finds the hair, and a plate that has none of it. `first` is the plateOf() what is `covered`.
ScreenPlate plateBehindHair(Queue& queue, const BackdropSurvey& survey, const BackdropPlate& first,
                            const FloatMap& covered, const KeyOutline& outline);

} // namespace flyaway
