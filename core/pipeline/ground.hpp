// Guesses from a silhouette where the ground lies under it.
#pragma once

#include <span>
#include <vector>

namespace flyaway {

/// `sole` has for each column how far down a silhouette reaches, and `height` is the silhouette's. The result has for
/// each column how far down the ground under that point is seen. They are equal where it touches.
///
/// The ground runs along the lowest points and bridges the gaps between feet. It follows a straight edge even uphill,
/// as that is a box or a slab in perspective, while a curve or a steep side lifts off it.
std::vector<float> groundUnder(std::span<const float> sole, float height);

/// The length that a silhouette's shadow goes with. It is less than the height of one that is tall and slim.
float bulkOf(float width, float height);

} // namespace flyaway
