#pragma once

#include "flyaway/picture.hpp"
#include "scenes/layer.hpp"

namespace flyaway::scenes {

/// Labels that leave every soft pixel unknown, and `margin` pixels around them.
Picture evenTrimap(const Field& alpha, float margin);

/// Labels as people paint them: a band that is lopsided, of changing width, and made with a round brush.
/// The foreground or the background may be missing.
Picture paintedTrimap(Random& random, const Field& alpha, float scale);

} // namespace flyaway::scenes
