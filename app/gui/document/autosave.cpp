#include "gui/document/autosave.hpp"

#include <QStandardPaths>
#include <QUuid>

#include "base/error.hpp"
#include "base/platform.hpp"
#include "gui/text.hpp"
#include "pipeline/project.hpp"

namespace flyaway::gui {
namespace {

namespace fs = std::filesystem;

// The photo is written once and apart, since it may be a hundred times as large as the edits.
constexpr const char* editsFile = "edits.flyaway";
constexpr const char* photoFile = "photo";
constexpr const char* nameFile = "name";
constexpr const char* lockFile = "lock";

fs::path recoveryFolder() {
    return toPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "flyaway" / "recovery";
}

} // namespace

Autosave::Autosave(Editor& editor)
    : editor_(editor), folder_(recoveryFolder() / toPath(QUuid::createUuid().toString(QUuid::Id128))) {
    connect(&timer_, &QTimer::timeout, this, &Autosave::tick);
    timer_.start(1000);
}

Autosave::~Autosave() {
    if (writing_.valid()) writing_.wait();
    Leftover{folder_}.discard();
    if (superseded_) superseded_->discard();
}

void Autosave::tick() {
    if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    try {
        if (writing_.valid()) writing_.get();
        if (!editor_.hasUnsavedWork()) {
            if (std::exchange(revision_, -1) >= 0) fs::remove(folder_ / editsFile);
        } else if (std::exchange(revision_, editor_.revision()) != editor_.revision()) {
            const bool newPhoto =
                std::exchange(photo_, editor_.document().photo.bytes) != editor_.document().photo.bytes;
            writing_ = std::async(std::launch::async, &Autosave::write, this, editor_.document(), newPhoto,
                                  std::exchange(superseded_, {}));
        }
    } catch (const std::exception& failure) {
        photo_ = nullptr;
        emit failed(tr("Autosave failed: %1").arg(messageOf(failure).c_str()));
    }
}

void Autosave::write(const Document& document, bool newPhoto, const std::optional<Leftover>& superseded) {
    if (!claim_) {
        fs::create_directories(folder_);
        fs::permissions(folder_, fs::perms::owner_all);
        writeTextFile(folder_ / lockFile, "");
        claim_ = platform::claimFile(folder_ / lockFile);
    }
    if (newPhoto) {
        fs::remove(folder_ / editsFile);
        writeTextFile(folder_ / photoFile, *document.photo.bytes);
        writeTextFile(folder_ / nameFile, document.photo.path.string());
    }
    PendingFile edits(folder_ / editsFile);
    writeProject(edits, document, false);
    edits.commit();
    if (superseded) superseded->discard();
}

std::vector<Autosave::Leftover> Autosave::findLeftovers() {
    std::vector<Leftover> found;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(recoveryFolder(), absent)) {
        Leftover leftover{entry.path(), {}, platform::claimFile(entry.path() / lockFile)};
        if (!leftover.claim) continue; // Its program is still running.
        if (!fs::exists(leftover.folder / editsFile, absent) || !fs::exists(leftover.folder / nameFile, absent)) {
            leftover.discard();
            continue;
        }
        leftover.photo = *readFile(leftover.folder / nameFile);
        found.push_back(leftover);
    }
    std::ranges::sort(found, std::greater{},
                      [&](const Leftover& each) { return fs::last_write_time(each.folder / editsFile, absent); });
    return found;
}

Document Autosave::Leftover::read() const {
    Document document = readProject(folder / editsFile, readFile(folder / photoFile));
    document.photo.path = photo;
    return document;
}

void Autosave::Leftover::discard() const {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
}

} // namespace flyaway::gui
