#pragma once

#include "io/decoded.hpp"

namespace flyaway {

bool isJxl(std::string_view bytes);
Format peekJxl(std::string_view bytes);
Decoded decodeJxl(std::string_view bytes);

} // namespace flyaway
