#pragma once

#include "selection/backdrop_survey.hpp"

namespace flyaway {

/// The backdrop as it would look without the subject, with its uneven light, folds and shadows.
struct BackdropPlate {
    Image colours;
    /// How far the working copy is from it.
    FloatMap contrast;
    /// Where a single pixel of the photo cannot be told from it.
    FloatMap matching;
    /// How far the bare backdrop strays from it: by the grain of single pixels, and by creases too fine for the plate.
    float grain = 0;
    float roughness = 0;
    /// How far most of it does, which hair that is taken for it cannot raise, and how far its few deepest creases do.
    float ripple = 0;
    float creases = 0;
};

/// From the smooth pixels that keep clear of what is `covered`.
BackdropPlate plateOf(Queue& queue, const BackdropSurvey& survey, const FloatMap& covered);

/// How like a screen the colours are.
struct Tint {
    /// The excess of the screen's channel over the others: against the plate's, and against the colour's brightness.
    FloatMap share;
    FloatMap saturation;
    /// About the angle from the plate's hue, in radians and with a sign.
    FloatMap hue;
};

Tint tintOf(Queue& queue, const BackdropSurvey& survey, const BackdropPlate& plate);

} // namespace flyaway
