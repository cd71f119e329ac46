#pragma once

#include "base/colour.hpp"
#include "compute/queue.hpp"

namespace flyaway {

/// What was found of a studio backdrop. The pictures are small, with one float channel.
struct PlainBackdrop {
    /// 1 on the subject and 0 elsewhere.
    Image mask;
    /// How much the cast shadow darkens the backdrop, from 0 to 1.
    Image shadow;
    Colour colour;
};

/// Fits a smooth backdrop to the photo's border, and follows it and its shadows inward up to the subject's edges.
/// `tolerance` is how far, from 0 to 1, a colour may be from the fit. With `openGaps`, enclosed areas that show nothing
/// but the backdrop are background too. Throws an Error if the border is not plain, or nothing stands out from it.
PlainBackdrop findPlainBackdrop(Queue& queue, const Image& photo, float tolerance, bool openGaps);

} // namespace flyaway
