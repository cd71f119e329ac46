#pragma once

#include "selection/backdrop_plate.hpp"

namespace flyaway {

/// The subject and its surroundings, sorted by how their alpha is best found. All are masks of the working copy.
struct BackdropZones {
    /// Opaque, whatever its colour.
    FloatMap solid;
    /// The subject and the strands that leave it. All else is clear.
    FloatMap reach;
    /// Hair, mesh and lace, with the backdrop showing between.
    FloatMap lacy;
    /// How well each pixel shows the subject's own colour, from 0 to 1.
    FloatMap purity;
    /// Clothes and things of a hue like the screen's.
    FloatMap garments;
    /// On a screen, a tangle of strands and the hair that they come from. A tinge there is the screen showing through.
    FloatMap hair;
};

/// What a cut has found, and what the strokes have changed of it.
struct KeyOutline {
    FloatMap subject;
    FloatMap added;
    FloatMap removed;
};

/// A screen's plate, the tint against it, and the `hair` of the zones.
struct ScreenPlate {
    BackdropPlate plate;
    Tint tint;
    FloatMap hair;
};

/// The subject, with all that stands out from the plate and hangs on to it.
FloatMap withStrands(Queue& queue, const BackdropPlate& plate, const KeyOutline& outline);

/// The parts of a mask that reach well beyond the `hair`, as clothes do.
FloatMap partsBeyond(const FloatMap& mask, const FloatMap& hair);

BackdropZones zonesOnScreen(Queue& queue, const BackdropSurvey& survey, const ScreenPlate& screen,
                            const KeyOutline& outline);

/// `bare` is where the backdrop shows within the subject. If nothing is lacy, the other zones are left empty.
BackdropZones zonesOnSweep(Queue& queue, const BackdropSurvey& survey, const BackdropPlate& plate, const FloatMap& bare,
                           const KeyOutline& outline);

} // namespace flyaway
