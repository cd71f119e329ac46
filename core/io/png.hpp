#pragma once

#include <ostream>

#include "flyaway/photo.hpp"
#include "flyaway/progress.hpp"

namespace flyaway {

/// Writes a picture of 8 or 16 bits. libpng compresses on one core, which took longer than the matte.
void writePng(Progress& progress, std::ostream& stream, const Picture& picture, const Metadata& metadata);

} // namespace flyaway
