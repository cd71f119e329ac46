// HEIC, and AVIF, which is the same container around another codec.
#pragma once

#include "io/decoded.hpp"

namespace flyaway {

bool isHeif(std::string_view bytes);
bool isAvif(std::string_view bytes);
Format peekHeif(std::string_view bytes);
Decoded decodeHeif(std::string_view bytes);

} // namespace flyaway
