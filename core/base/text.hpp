#pragma once

#include <string>

namespace flyaway {

/// Copies and frees what a GLib function returned. Null gives an empty text.
std::string takeText(char* allocated);

/// The form in which file names are compared: without case, in any script.
std::string folded(std::string text);

/// Quicker than std::filesystem's, which counts for 100,000 names.
std::string_view withoutExtension(std::string_view name);

} // namespace flyaway
