#pragma once

#include "selection/backdrop_survey.hpp"

namespace flyaway {

/// Throws an Error that says why, unless what surrounds the subject is a plain backdrop.
void requirePlain(Queue& queue, const BackdropSurvey& survey, const FloatMap& subject);

} // namespace flyaway
