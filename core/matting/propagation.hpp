#pragma once

#include "imaging/band.hpp"
#include "matting/labelled_photo.hpp"

namespace flyaway {

/// Moves alpha toward the minimum of  a' L a + sum of w (a - p)^2  over the unknown pixels, where L is the matting
/// Laplacian (Levin, Lischinski and Weiss, 2008), p is alpha as given, and w = 0.1 + 8 (1 - 4p(1 - p))^4.
///
/// `alpha` is one plane on the band's stored tiles, and is changed in place. The solver is Chebyshev's iteration:
/// unlike conjugate gradients it needs no sums over the picture, so each step reaches two pixels and bands join without
/// seams.
Buffer propagate(Queue& queue, const Band& band, const LabelledPhoto& labelled, Buffer alpha, int steps);

} // namespace flyaway
