// What the editor remembers from one start to the next.
#pragma once

#include <QStringList>
#include <filesystem>

#include "flyaway/settings.hpp"

namespace flyaway::gui {

Settings lastExportSettings();
void rememberExportSettings(const Settings& settings);
/// What a new photo starts with. A crop or a size is not among it, since a quick export would apply it unseen.
Settings startingSettings();

/// Where work is kept for the user. What holds some is made with makePrivateFolder().
std::filesystem::path dataFolder();
void makePrivateFolder(const std::filesystem::path& folder);

QStringList recentFiles();
void rememberFile(const std::filesystem::path& path);

} // namespace flyaway::gui
