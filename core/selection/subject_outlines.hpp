// Joining and cutting the finder's outlines. They may differ in size, and the result has the larger doubt.
#pragma once

#include "flyaway/finder.hpp"

namespace flyaway {

Outline united(Queue& queue, const Outline& first, const Outline& second);

/// Two outlines of one edge never quite agree, so the slivers that are left along `cut` go too.
Outline without(Queue& queue, const Outline& outline, const Outline& cut);

/// What lies inside a closed line in a photo of that size.
Outline within(const Outline& outline, std::span<const Position> lasso, Size photo);

/// How much of the photo it covers, from 0 to 1.
double shareOf(const Outline& outline);

} // namespace flyaway
