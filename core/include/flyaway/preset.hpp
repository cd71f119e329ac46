// Settings as JSON, in a project or in a file of their own.
#pragma once

#include <filesystem>
#include <map>

#include "flyaway/settings_table.hpp"

namespace flyaway {

/// A JSON object with every setting.
std::string settingsToJson(const Settings& settings);
/// Settings that the text leaves out keep their defaults. Throws an Error.
Settings settingsFromJson(std::string_view text);

/// Values for some of the settings, by their keys.
using Preset = std::map<std::string, Setting::Value>;

/// Changes only what the preset names, and never the source, which goes with a photo's guide.
Settings withPreset(Settings settings, const Preset& preset);

/// The changes to make to `settings` when a user has given some one by one, over a preset's, and perhaps a backdrop
/// picture. A margin implies cropping to the subject, for one.
Preset withChoices(Preset changes, const Preset& given, bool withPicture, const Settings& settings);

/// The settings in which `to` differs from `from`.
Preset changesBetween(const Settings& from, const Settings& to);

/// A preset's file has the JSON of settingsToJson(), or any part of it. An Error names the file.
Preset readPreset(const std::filesystem::path& path);
void writePreset(const std::filesystem::path& path, const Settings& settings);

} // namespace flyaway
