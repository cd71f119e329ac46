// Settings as JSON, in a project or in a file of their own.
#pragma once

#include <filesystem>

#include "pipeline/settings.hpp"

namespace flyaway {

/// A JSON object with every setting.
std::string settingsToJson(const Settings& settings);
/// Settings that the text leaves out keep their defaults. Throws an Error.
Settings settingsFromJson(std::string_view text);

/// A preset is the JSON of settingsToJson() in a file.
Settings readPreset(const std::filesystem::path& path);
void writePreset(const std::filesystem::path& path, const Settings& settings);

} // namespace flyaway
