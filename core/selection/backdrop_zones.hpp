#pragma once

#include "selection/backdrop_plate.hpp"

namespace flyaway {

/// The subject and its surroundings, sorted by how their alpha is best found. All are masks of the working copy.
struct BackdropZones {
    /// Opaque, whatever its colour.
    Plane solid;
    /// The subject and the strands that leave it. All else is clear.
    Plane reach;
    /// Hair, mesh and lace, with the backdrop showing between.
    Plane lacy;
    /// How well each pixel shows the subject's own colour, from 0 to 1.
    Plane purity;
    /// Clothes and things of a hue like the screen's.
    Plane garments;
};

/// What a cut has found, and what the strokes have changed of it.
struct Outline {
    Plane subject;
    Plane added;
    Plane removed;
};

BackdropZones zonesOnScreen(Queue& queue, const BackdropSurvey& survey, const BackdropPlate& plate, const Tint& tint,
                            const Outline& outline);

/// `bare` is where the backdrop shows within the subject. If nothing is lacy, the other zones are left empty.
BackdropZones zonesOnSweep(Queue& queue, const BackdropSurvey& survey, const BackdropPlate& plate, const Plane& bare,
                           const Outline& outline);

} // namespace flyaway
