// What the editor remembers from one start to the next.
#pragma once

#include <QStringList>
#include <filesystem>

#include "flyaway/document.hpp"
#include "flyaway/settings_table.hpp"

namespace flyaway::gui {

/// Of the export's settings, those that say how a file is written, and not what it shows.
bool isAboutFiles(const Setting& setting);

/// Keeps the user's habits: the quality, the blending, and how files are written. Every other setting belongs to its
/// photo, and reaches another only when the user copies it.
void rememberHabits(const Settings& settings);
/// What a new photo starts with. How files are written is not among it, since a quick export would apply that unseen.
Settings startingSettings();
/// What the export dialog offers: the document's own, and the habits for files if it has never said how to write them.
Settings settingsToExport(const Document& document);

/// The last export's folder. If that was its photo's own, or is gone, it is this photo's.
std::filesystem::path exportFolder(const std::filesystem::path& photoFolder);
void rememberExportFolder(const std::filesystem::path& folder, const std::filesystem::path& photoFolder);

/// Where work is kept for the user. What holds some is made with makePrivateFolder().
std::filesystem::path dataFolder();
void makePrivateFolder(const std::filesystem::path& folder);

QStringList recentFiles();
void rememberFile(const std::filesystem::path& path);

} // namespace flyaway::gui
