#pragma once

#include <string_view>

namespace flyaway {

/// The bytes of a kernel or weights file that the build compiled into the library.
std::string_view embeddedFile(std::string_view name);

} // namespace flyaway
