#pragma once

#include "io/decoded.hpp"

namespace flyaway {

bool isTiff(std::string_view bytes);
Format peekTiff(std::string_view bytes);
Decoded decodeTiff(std::string_view bytes);

} // namespace flyaway
