#include "gui/preferences.hpp"

#include <QSettings>
#include <QStandardPaths>

#include "flyaway/error.hpp"
#include "flyaway/preset.hpp"
#include "gui/text.hpp"

namespace flyaway::gui {

Settings lastExportSettings() {
    try {
        return settingsFromJson(QSettings().value("settings", "{}").toString().toStdString());
    } catch (const Error&) {
        return {}; // Those of another version are not worth a message.
    }
}

Settings startingSettings() {
    const Settings last = lastExportSettings();
    return {.quality = last.quality, .blend = last.blend, .backdrop{.colour = last.backdrop.colour}};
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

void rememberExportSettings(const Settings& settings) {
    QSettings().setValue("settings", settingsToJson(settings).c_str());
}

} // namespace flyaway::gui
