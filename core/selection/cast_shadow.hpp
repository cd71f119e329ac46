#pragma once

#include "selection/backdrop_zones.hpp"

namespace flyaway {

/// A small map of how much the subject's shadow darkens the backdrop, from 0 to 1, carried on beneath the subject.
/// It fades out before background that was painted or corrected, and a patch of shadow that a stroke lies on is left
/// out.
Image findShadow(Queue& queue, const BackdropSurvey& survey, const BackdropPlate& plate, const KeyOutline& outline,
                 const BackdropPaint& paint);

/// The shadow's opacity for a picture that shows the part `view` of the photo: left, top, width and height as shares
/// of the whole.
Image enlargeShadow(Queue& queue, const Image& shadow, Size size, const Float4& view = {0, 0, 1, 1});

} // namespace flyaway
