#include "gui/document/open_photo.hpp"

#include <QDir>

#include "gui/document/exported_work.hpp"
#include "gui/text.hpp"

namespace flyaway::gui {

OpenPhoto::OpenPhoto(Engine& engine, Document document, Origin from, ReadDocument source)
    : source_(std::move(source)),
      asOnDisk_(source_),
      origin(std::move(from)),
      format(document.photo.pixels.format()),
      editor(std::move(document)),
      previews(engine),
      selector(engine, editor),
      autosave(*this, engine.keeper(), {}) {}

OpenPhoto::OpenPhoto(Engine& engine, Origin from, ReadDocument source)
    : OpenPhoto(engine, Document(), std::move(from), std::move(source)) {}

OpenPhoto::OpenPhoto(Engine& engine, Origin from, const RecoveryCopy& leftover, ReadDocument source)
    : source_(std::move(source)),
      origin(std::move(from)),
      editor(Document{.photo{.path = leftover.photo()}}),
      previews(engine),
      selector(engine, editor),
      autosave(*this, engine.keeper(), leftover) {
    if (leftover.unread()) {
        waiting_.emplace_back(translated("Copied settings"), leftover.unread()->settings);
        return;
    }
    source_ = [leftover](Queue&, Notices&) { return leftover.read(); };
    readsLeftover_ = true;
    restoresExportedWork = false;
    editor.history().resetClean();
}

QString OpenPhoto::name() const {
    const std::filesystem::path& own = editor.document().photo.path;
    return toQt((origin.isProject || own.empty() ? origin.file : own).filename());
}

std::filesystem::path OpenPhoto::stem() const {
    const std::filesystem::path& own = editor.document().photo.path;
    return (own.empty() ? origin.file : own).stem();
}

std::filesystem::path OpenPhoto::suggestedStem() const {
    return (origin.file.empty() ? toPath(QDir::homePath()) : origin.file.parent_path()) / stem();
}

void OpenPhoto::markSaved(int savedRevision) {
    asOnDisk_ = false;
    if (!restoresExportedWork) restoresExportedWork = false;
    const bool current = savedRevision == revision();
    waitingIsSaved_ = current && !waiting_.empty();
    editor.markSaved(current && waiting_.empty() ? editor.revision() : -1);
}

void OpenPhoto::take(const SettingsCopy& copy, const QString& stepName) {
    if (isAwake()) return editor.change(copy.appliedTo(editor.document()), stepName);
    waiting_.emplace_back(stepName, copy);
    waitingIsSaved_ = false;
    ++copiesTaken_;
}

void OpenPhoto::takeWaiting() {
    for (const auto& [stepName, copy] : std::exchange(waiting_, {})) take(copy, stepName);
    if (std::exchange(waitingIsSaved_, false)) editor.history().setClean();
}

ReadDocument OpenPhoto::reader(bool whole) const {
    if (isAwake()) return [document = editor.document()](Queue&, Notices&) { return document; };
    return
        [source = source_, shelf = shelf_, cleared = editor.document(), restores = restoresExportedWork.value_or(false),
         waiting = whole ? waiting_ : decltype(waiting_)()](Queue& queue, Notices& notices) {
            Document document = shelf ? shelf->filled(cleared) : source(queue, notices);
            if (!shelf && restores && hasExportedWork(document.photo)) document = readExportedWork(document.photo);
            for (const auto& [stepName, copy] : waiting) document = copy.appliedTo(std::move(document));
            return document;
        };
}

std::function<void(Queue&, RecoveryCopy&)> OpenPhoto::recoveryWriter() const {
    if (isAwake() || shelf_ || readsLeftover_) {
        return [read = reader()](Queue& queue, RecoveryCopy& copy) {
            Notices untold;
            copy.write(read(queue, untold));
        };
    }
    // Settings that were copied to 500 photos must not have them all read and copied.
    RecoveryCopy::Unread unread{origin.file, origin.guides};
    for (const auto& [stepName, settings] : waiting_) unread.settings.add(settings);
    return [unread](Queue&, RecoveryCopy& copy) { copy.write(unread); };
}

bool OpenPhoto::mayOfferExportedWork() const {
    return !isAwake() && !shelf_ && origin.isPhotoFile() && !restoresExportedWork;
}

void OpenPhoto::wake(Document document) {
    format = document.photo.pixels.format();
    readsLeftover_ = false;
    if (!restoresExportedWork) restoresExportedWork = false;
    editor.replace(std::move(document));
    takeWaiting();
}

void OpenPhoto::wake(const Pixels& pixels) {
    editor.holdings().fill(pixels);
    shelf_.reset();
    takeWaiting();
}

void OpenPhoto::sleep(std::shared_ptr<const Shelf> shelf) {
    shelf_ = std::move(shelf);
    previews.release();
    selector.release();
    editor.releasePixels();
}

QList<OpenPhoto*> stillOpen(const QList<QPointer<OpenPhoto>>& photos) {
    QList<OpenPhoto*> open(photos.begin(), photos.end());
    open.removeAll(nullptr);
    return open;
}

} // namespace flyaway::gui
