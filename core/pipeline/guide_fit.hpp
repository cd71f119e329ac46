// Whether a guide fits a photo, and which way up.
#pragma once

#include "selection/sources.hpp"

namespace flyaway {

/// Within the rounding of the smaller one.
bool sameShape(Size a, Size b);

/// Whether a guide may be the photo squeezed into a square, as models give their masks.
bool mayBeSqueezed(GuideForm::Content kind, Size guide);

/// Whether a square guide's outline lies on the photo's edges when it is stretched, and not when padded or cropped.
bool fitsStretched(GuideForm::Content kind, const Picture& guide, const Picture& photo);

/// Whether nearly all that a guide marks as the subject is transparent in the photo. It has the photo's size.
bool marksOnlyTransparency(GuideForm::Content kind, const Picture& guide, const Picture& photo);

/// Whether a guide without an orientation of its own was drawn on the photo's stored pixels, and so has to be `turned`.
/// Throws an Ambiguity if it fits about as well `asIs`.
bool followsStoredPixels(GuideForm::Content kind, const Picture& asIs, const Picture& turned, const Picture& photo);

} // namespace flyaway
