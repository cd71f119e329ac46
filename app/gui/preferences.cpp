#include "gui/preferences.hpp"

#include <QSettings>
#include <QStandardPaths>

#include "flyaway/error.hpp"
#include "flyaway/preset.hpp"
#include "gui/text.hpp"

namespace flyaway::gui {
namespace {

/// Callers take only what is a habit.
Settings lastExported() {
    try {
        return settingsFromJson(QSettings().value("settings", "{}").toString().toStdString());
    } catch (const Error&) {
        return {}; // Those of another version are not worth a message.
    }
}

} // namespace

bool isAboutFiles(const Setting& setting) {
    return setting.key == "depth" || setting.key == "file-quality" || setting.key == "srgb";
}

void rememberHabits(const Settings& settings) {
    QSettings().setValue("settings", settingsToJson(settings).c_str());
}

Settings startingSettings() {
    const Settings last = lastExported();
    return {.quality = last.quality, .blend = last.blend};
}

Settings settingsToExport(const Document& document) {
    const Settings last = lastExported();
    Settings offered = document.settings;
    for (const Setting& setting : settingsTable()) {
        if (!isAboutFiles(setting)) continue;
        if (document.stored || setting.get(document.settings) != setting.get({})) return document.settings;
        setting.set(offered, setting.get(last));
    }
    return offered;
}

std::filesystem::path exportFolder(const std::filesystem::path& photoFolder) {
    const QString folder = QSettings().value("export/folder").toString();
    return QFile::exists(folder) ? toPath(folder) : photoFolder;
}

void rememberExportFolder(const std::filesystem::path& folder, const std::filesystem::path& photoFolder) {
    std::error_code absent;
    const bool beside = std::filesystem::equivalent(folder, photoFolder, absent);
    QSettings().setValue("export/folder", beside ? QString() : toQt(std::filesystem::absolute(folder, absent)));
}

std::filesystem::path dataFolder() {
    return toPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "flyaway";
}

void makePrivateFolder(const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder);
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
}

void rememberFile(const std::filesystem::path& path) {
    QStringList recent = recentFiles();
    recent.removeAll(toQt(path));
    recent.prepend(toQt(path));
    QSettings().setValue("recent", QStringList(recent.mid(0, 10)));
}

QStringList recentFiles() {
    return QSettings().value("recent").toStringList();
}

} // namespace flyaway::gui
