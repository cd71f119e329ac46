#pragma once

#include "flyaway/colour.hpp"
#include "flyaway/picture.hpp"

namespace flyaway::test {

/// A mug with a handle and a printed white label, casting a shadow on an unevenly lit backdrop.
struct ProductScene {
    Picture photo;
    Picture alpha;
    /// Places in the handle's gap, on the label, and in the shadow.
    Point gap;
    Point label;
    Point shadow;
};

ProductScene productScene(Colour backdrop, Colour mug, uint64_t seed);

} // namespace flyaway::test
