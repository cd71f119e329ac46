#pragma once

#include <string_view>

namespace flyaway {

/// Throws an Error if a JPEG's pixel data is damaged. Stray bytes between its segments, and padding, are harmless.
void checkJpeg(std::string_view bytes);

} // namespace flyaway
