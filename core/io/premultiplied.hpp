// Both change the picture in place, and leave one without alpha as it is.
#pragma once

#include "base/picture.hpp"

namespace flyaway {

void premultiply(const Picture& picture);
void unpremultiply(const Picture& picture);

} // namespace flyaway
