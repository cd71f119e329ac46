#pragma once

#include "io/decoded.hpp"

namespace flyaway {

bool isPng(std::string_view bytes);
Format peekPng(std::string_view bytes);
Decoded decodePng(std::string_view bytes);

} // namespace flyaway
