#pragma once

#include <string_view>

namespace flyaway {

constexpr std::string_view version = FLYAWAY_VERSION;

} // namespace flyaway
