#pragma once

#include "io/decoded.hpp"

namespace flyaway {

bool isJpeg(std::string_view bytes);
Format peekJpeg(std::string_view bytes);
Decoded decodeJpeg(std::string_view bytes);

} // namespace flyaway
