#include "gui/document/recovery_copy.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

#include "base/platform.hpp"
#include "flyaway/project.hpp"
#include "gui/document/photo_file.hpp"
#include "gui/preferences.hpp"
#include "gui/text.hpp"
#include "selection/sources.hpp"

namespace flyaway::gui {
namespace {

namespace fs = std::filesystem;

// The photo is written once and apart, since it may be a hundred times as large as the edits.
constexpr const char* editsFile = "edits.flyaway";
constexpr const char* photoFile = "photo";
constexpr const char* nameFile = "name";
constexpr const char* lockFile = "lock";
constexpr const char* unreadFile = "unread.json";
constexpr const char* backdropFile = "backdrop";

fs::path recoveryFolder() {
    return dataFolder() / "recovery";
}

} // namespace

RecoveryCopy::RecoveryCopy() : folder_(recoveryFolder() / toPath(QUuid::createUuid().toString(QUuid::Id128))) {}

std::vector<RecoveryCopy> RecoveryCopy::findLeftovers() {
    std::vector<RecoveryCopy> found;
    std::map<std::string, Photo> backdrops;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(recoveryFolder(), absent)) {
        RecoveryCopy leftover;
        leftover.folder_ = entry.path();
        leftover.claim_ = platform::claimFile(entry.path() / lockFile);
        if (!leftover.claim_) continue; // Its program is still running.
        if (fs::exists(entry.path() / editsFile, absent) && fs::exists(entry.path() / nameFile, absent)) {
            leftover.photo_ = *readFile(entry.path() / nameFile);
        } else if (fs::exists(entry.path() / unreadFile, absent)) {
            try {
                leftover.readUnread(backdrops);
            } catch (const Error&) {
                continue; // It is left for the newer Flyaway that may have written it.
            }
        } else {
            leftover.remove();
            continue;
        }
        found.push_back(leftover);
    }
    std::ranges::sort(found, std::greater{},
                      [&](const RecoveryCopy& each) { return fs::last_write_time(each.folder_ / editsFile, absent); });
    return found;
}

void RecoveryCopy::readUnread(std::map<std::string, Photo>& backdrops) {
    const QJsonDocument json = QJsonDocument::fromJson(QByteArray::fromStdString(*readFile(folder_ / unreadFile)));
    Unread unread{toPath(json["file"].toString())};
    if (unread.file.empty()) throw Error("it names no photo");
    for (const QJsonValue guide : json["guides"].toArray())
        unread.guides.push_back(
            {toPath(guide["file"].toString()), sourceNamed(guide["kind"].toString().toStdString())});
    const Settings settings = settingsFromJson(json["settings"].toString().toStdString());
    for (const QJsonValue key : json["copied"].toArray()) {
        const Setting& setting = settingNamed(key.toString().toStdString());
        unread.settings.values[setting.key] = setting.get(settings);
    }
    if (json["backdrop"].isString()) {
        // Many photos may have been given the same one.
        const Bytes bytes = readFile(folder_ / backdropFile);
        if (!backdrops.contains(*bytes)) backdrops[*bytes] = decodePhoto(bytes, toPath(json["backdrop"].toString()));
        unread.settings.backdrop = backdrops.at(*bytes);
    }
    photo_ = unread.file;
    unread_ = unread;
}

fs::path RecoveryCopy::picture() const {
    return folder_ / photoFile;
}

Document RecoveryCopy::read() const {
    Document document = readProject(folder_ / editsFile, readFile(folder_ / photoFile));
    document.photo.path = photo_;
    return document;
}

void RecoveryCopy::claim() {
    // The disk says what is missing, since a write may have failed halfway, or the user may have cleared the folder.
    if (!claim_ || !fs::exists(folder_ / lockFile)) {
        makePrivateFolder(folder_);
        writeTextFile(folder_ / lockFile, "");
        claim_ = platform::claimFile(folder_ / lockFile);
    }
}

void RecoveryCopy::write(const Unread& unread) {
    claim();
    QJsonArray guides;
    for (const GuideFile& guide : unread.guides)
        guides << QJsonObject{{"file", toQt(guide.path)}, {"kind", QString::fromUtf8(kindOf(guide.kind).name)}};
    Settings settings;
    QJsonArray copied;
    for (const auto& [key, value] : unread.settings.values) {
        settingNamed(key).set(settings, value);
        copied << key.c_str();
    }
    QJsonObject json{{"file", toQt(unread.file)},
                     {"guides", guides},
                     {"settings", settingsToJson(settings).c_str()},
                     {"copied", copied}};
    if (const Photo& backdrop = unread.settings.backdrop) {
        writeTextFile(folder_ / backdropFile, *fileOf(backdrop));
        json["backdrop"] = toQt(backdrop.path);
    }
    writeTextFile(folder_ / unreadFile, QJsonDocument(json).toJson().toStdString());
}

void RecoveryCopy::write(const Document& document) {
    claim();
    if (!fs::exists(folder_ / photoFile)) writeTextFile(folder_ / photoFile, *fileOf(document.photo));
    if (!fs::exists(folder_ / nameFile)) writeTextFile(folder_ / nameFile, document.photo.path.string());
    PendingFile edits(folder_ / editsFile);
    writeProject(edits, document, false);
    edits.commit();
}

void RecoveryCopy::removeEdits() const {
    std::error_code absent;
    for (const char* file : {unreadFile, editsFile}) fs::remove(folder_ / file, absent);
}

void RecoveryCopy::remove() const {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

} // namespace flyaway::gui
