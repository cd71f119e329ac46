// Both change the picture in place, and leave one without alpha as it is.
#pragma once

#include "flyaway/picture.hpp"

namespace flyaway {

void premultiply(WritablePicture& picture);
void unpremultiply(WritablePicture& picture);

} // namespace flyaway
