// Which connected parts of a cut are not what they seem.
#pragma once

#include "selection/backdrop_plate.hpp"

namespace flyaway {

/// The pixels of the subject that show the bare backdrop. A white label may have just its colour, but is printed on.
FloatMap bareWithin(const FloatMap& subject, const BackdropPlate& plate);

/// What the subject encloses.
FloatMap holesIn(const FloatMap& subject, const BackdropSurvey& survey);

/// The room beyond a screen's edges, and the stands that reach in from there or from the border.
FloatMap studioIn(Queue& queue, const FloatMap& subject, const BackdropSurvey& survey);

/// The parts that are tiny beside the largest: dust, and marks on the backdrop.
FloatMap specksIn(const FloatMap& subject);

} // namespace flyaway
