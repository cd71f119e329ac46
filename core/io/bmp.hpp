#pragma once

#include "io/decoded.hpp"

namespace flyaway {

bool isBmp(std::string_view bytes);
Format peekBmp(std::string_view bytes);
Decoded decodeBmp(std::string_view bytes);

} // namespace flyaway
