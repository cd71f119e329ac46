#pragma once

#include <string_view>

namespace flyaway {

/// Throws an Error that says what a file is and what to do, if it is of a well-known kind that Flyaway does not read.
void refuseForeignFile(std::string_view bytes);

} // namespace flyaway
