#pragma once

#include <string_view>

#include "base/picture.hpp"

namespace flyaway {

bool isBmp(std::string_view bytes);
Format peekBmp(std::string_view bytes);
Picture decodeBmp(std::string_view bytes);

} // namespace flyaway
