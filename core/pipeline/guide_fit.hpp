// Whether a guide fits a photo, and which way up.
#pragma once

#include "base/picture.hpp"
#include "pipeline/settings.hpp"

namespace flyaway {

/// Within the rounding of the smaller one.
bool sameShape(Size a, Size b);

/// Whether a guide without an orientation of its own was drawn on the photo's stored pixels, and so has to be `turned`.
/// Throws an Ambiguity if it fits about as well `asIs`.
bool followsStoredPixels(Source kind, const Picture& asIs, const Picture& turned, const Picture& photo);

} // namespace flyaway
