#include "gui/document/recovery_copy.hpp"

#include <QUuid>

#include "base/platform.hpp"
#include "flyaway/project.hpp"
#include "gui/preferences.hpp"
#include "gui/text.hpp"

namespace flyaway::gui {
namespace {

namespace fs = std::filesystem;

// The photo is written once and apart, since it may be a hundred times as large as the edits.
constexpr const char* editsFile = "edits.flyaway";
constexpr const char* photoFile = "photo";
constexpr const char* nameFile = "name";
constexpr const char* lockFile = "lock";

fs::path recoveryFolder() {
    return dataFolder() / "recovery";
}

} // namespace

RecoveryCopy::RecoveryCopy() : folder_(recoveryFolder() / toPath(QUuid::createUuid().toString(QUuid::Id128))) {}

std::vector<RecoveryCopy> RecoveryCopy::findLeftovers() {
    std::vector<RecoveryCopy> found;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(recoveryFolder(), absent)) {
        RecoveryCopy leftover;
        leftover.folder_ = entry.path();
        leftover.claim_ = platform::claimFile(entry.path() / lockFile);
        if (!leftover.claim_) continue; // Its program is still running.
        if (!fs::exists(entry.path() / editsFile, absent) || !fs::exists(entry.path() / nameFile, absent)) {
            leftover.remove();
            continue;
        }
        leftover.photo_ = *readFile(entry.path() / nameFile);
        found.push_back(leftover);
    }
    std::ranges::sort(found, std::greater{},
                      [&](const RecoveryCopy& each) { return fs::last_write_time(each.folder_ / editsFile, absent); });
    return found;
}

Document RecoveryCopy::read() const {
    Document document = readProject(folder_ / editsFile, readFile(folder_ / photoFile));
    document.photo.path = photo_;
    return document;
}

void RecoveryCopy::write(const Document& document) {
    // The disk says what is missing, since a write may have failed halfway, or the user may have cleared the folder.
    if (!claim_ || !fs::exists(folder_ / lockFile)) {
        makePrivateFolder(folder_);
        writeTextFile(folder_ / lockFile, "");
        claim_ = platform::claimFile(folder_ / lockFile);
    }
    if (!fs::exists(folder_ / photoFile)) writeTextFile(folder_ / photoFile, *document.photo.bytes);
    if (!fs::exists(folder_ / nameFile)) writeTextFile(folder_ / nameFile, document.photo.path.string());
    PendingFile edits(folder_ / editsFile);
    writeProject(edits, document, false);
    edits.commit();
}

void RecoveryCopy::removeEdits() const {
    std::error_code absent;
    fs::remove(folder_ / editsFile, absent);
}

void RecoveryCopy::remove() const {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

} // namespace flyaway::gui
