#include "gui/document/opener.hpp"

#include <QFile>
#include <QFileDialog>
#include <QFileInfo>
#include <QInputDialog>
#include <QMimeData>
#include <QPointer>
#include <QUrl>
#include <set>

#include "batch/review.hpp"
#include "flyaway/preset.hpp"
#include "flyaway/project.hpp"
#include "gui/document/exported_work.hpp"
#include "gui/document/found_photos.hpp"
#include "gui/preferences.hpp"
#include "gui/qimage.hpp"
#include "gui/text.hpp"
#include "gui/widgets.hpp"
#include "io/label_reader.hpp"
#include "selection/sources.hpp"

namespace flyaway::gui {
namespace {

namespace fs = std::filesystem;

Bytes bytesOf(const QByteArray& data) {
    return std::make_shared<std::string>(data.toStdString());
}

/// Without `needsGuides`, a guide that cannot be read is left out, with a notice.
ReadDocument readerOf(const Origin& origin, const Settings& starting, bool needsGuides) {
    return [file = origin.file, guides = origin.guides, starting, needsGuides](Queue& queue, Notices& notices) {
        Document document = openDocument(file);
        if (!document.stored) document.settings = starting;
        addNotices(document.photo, notices);
        for (const GuideFile& guide : guides) {
            try {
                importGuide(queue, guide, document, notices);
            } catch (const DeviceFailure&) {
                throw;
            } catch (const Error& failure) {
                if (needsGuides) throw;
                notices.push_back("A guide was left out. " + messageOf(failure));
            }
        }
        return document;
    };
}

} // namespace

void Opener::load(const Origin& origin, const ReadDocument& read, const std::function<void()>& then) {
    space_.engine.tasks().run(tr("Opening"), [=, this](Queue& queue) {
        Notices notices;
        const Document document = read(queue, notices);
        queue.progress().throwIfStopped();
        return [=, this] {
            space_.open(document, origin, origin.file.empty() || origin.journal ? nullptr : read);
            if (!origin.file.empty() && !origin.journal) rememberFile(origin.file);
            space_.announce({}, notices);
            if (then) then();
        };
    });
}

bool Opener::showIf(const std::function<bool(const OpenPhoto&)>& isIt) {
    const auto found = std::ranges::find_if(space_.photos(), [&](const OpenPhoto* photo) { return isIt(*photo); });
    if (found == space_.photos().end()) return false;
    space_.show(**found);
    return true;
}

void Opener::chooseAndOpen() {
    std::vector<fs::path> paths;
    for (const QString& name :
         QFileDialog::getOpenFileNames(space_.window, tr("Open"), space_.nearFolder(), pictureFilter(), nullptr,
                                       QFileDialog::HideNameFilterDetails))
        paths.push_back(toPath(name));
    if (paths.size() == 1) open(paths.front());
    if (paths.size() > 1) openAll(paths);
}

void Opener::chooseAndOpenFolder() {
    const QString folder = QFileDialog::getExistingDirectory(space_.window, tr("Open a Folder"), space_.nearFolder());
    if (!folder.isEmpty()) openAll({toPath(folder)});
}

void Opener::open(const fs::path& path, const std::optional<GuideFile>& guide) {
    std::error_code unknown;
    if (fs::is_directory(path, unknown)) return openAll({path});
    const auto isWorkedOn = [&](const OpenPhoto& photo) {
        return !photo.isUntouched() && !photo.origin.journal && fs::equivalent(photo.origin.file, path, unknown);
    };
    if (!guide && showIf(isWorkedOn))
        return space_.announce(tr("%1 is open already. Close it to read its file again.").arg(toQt(path.filename())));
    const Origin origin{fs::absolute(path), isProject(path), guide ? std::vector{*guide} : std::vector<GuideFile>()};
    const auto exportedBefore = std::make_shared<std::atomic<bool>>();
    const auto read = [exportedBefore, plain = readerOf(origin, startingSettings(), true)](Queue& queue,
                                                                                           Notices& notices) {
        Document document = plain(queue, notices);
        *exportedBefore = !document.stored && hasExportedWork(document.photo);
        return document;
    };
    load(origin, read, [this, exportedBefore] {
        if (*exportedBefore) offerExportedWork();
    });
}

void Opener::openAll(const std::vector<fs::path>& paths) {
    space_.engine.tasks().run(tr("Opening"), [this, paths](Queue& queue) {
        Notices notices;
        const std::vector<Origin> found = findPhotos(paths, queue.progress(), notices);
        return [this, paths, found, notices] {
            std::set<fs::path> open;
            for (const OpenPhoto* photo : space_.photos()) open.insert(photo->origin.file);
            const Settings starting = startingSettings();
            std::vector<std::unique_ptr<OpenPhoto>> added;
            for (const Origin& origin : found) {
                if (!open.contains(origin.file))
                    added.push_back(
                        std::make_unique<OpenPhoto>(space_.engine, origin, readerOf(origin, starting, false)));
            }
            const fs::path first = added.empty() ? found.front().file : added.front()->origin.file;
            space_.add(std::move(added));
            showIf([&](const OpenPhoto& photo) { return photo.origin.file == first; });
            if (paths.size() == 1) rememberFile(fs::absolute(paths.front()));
            space_.announce({}, notices);
        };
    });
}

void Opener::offerExportedWork() {
    const Origin origin = space_.photo().origin;
    if (!space_.wantsExportedWork(space_.photo().name())) return;
    load(origin, [file = origin.file](Queue&, Notices&) { return readExportedWork(readPhoto(file)); });
}

void Opener::openSample() {
    load({}, [](Queue&, Notices&) {
        const auto decode = [](const char* name) {
            QFile file(QString(":/sample/") + name);
            std::ignore = file.open(QFile::ReadOnly);
            return decodePhoto(bytesOf(file.readAll()), name);
        };
        Document document{decode("sample.jpg")};
        document.setTrimap(interpretTrimap(decode("sample_trimap.png").pixels));
        return document;
    });
}

void Opener::openData(const QMimeData* data) {
    if (data == nullptr) return;
    std::vector<fs::path> paths;
    for (const QUrl& url : data->urls()) {
        if (url.isLocalFile()) paths.push_back(toPath(url.toLocalFile()));
    }
    std::ranges::stable_sort(paths, {}, [](const fs::path& path) { return guideKindByName(path).has_value(); });
    const auto kind = paths.empty() ? std::nullopt : guideKindByName(paths.back());
    const QByteArray png = paths.empty() ? data->data("image/png") : QByteArray();
    const auto image = paths.empty() && png.isEmpty() ? data->imageData().value<QImage>() : QImage();
    // Not within the drop itself, where a question would freeze the program that it came from.
    QTimer::singleShot(0, this, [=, this] {
        if (kind && paths.size() == 1 && space_.editor().isOpen()) return import({paths.back(), *kind});
        if (paths.size() == 1) return open(paths.front());
        if (kind && paths.size() == 2 && QFileInfo(toQt(paths.front())).isFile() && !guideKindByName(paths.front()))
            return open(paths.front(), GuideFile{paths.back(), *kind});
        if (!paths.empty()) return openAll(paths);
        if (png.isEmpty() && image.isNull())
            return space_.announce(tr("That is neither a picture nor a file on this computer."));
        load({}, [png, image, settings = startingSettings()](Queue&, Notices& notices) {
            Document document = Document::of(
                decodePhoto(png.isEmpty() ? encodeLosslessly(toPicture(image)) : bytesOf(png), "pasted.png"));
            document.settings = settings;
            addNotices(document.photo, notices);
            return document;
        });
    });
}

void Opener::openFromBatch(const std::shared_ptr<Journal>& journal, const JournalEntry& entry) {
    const auto isThatResult = [folder = journal->outputFolder(), name = entry.name](const OpenPhoto& photo) {
        const Origin& origin = photo.origin;
        return origin.journal && origin.journal->outputFolder() == folder && origin.entry.name == name;
    };
    if (showIf([&](const OpenPhoto& photo) { return isThatResult(photo) && photo.hasUnsavedWork(); })) return;
    // A batch keeps no mask, so the subject is found again.
    if (entry.doubt >= 0 && !space_.engine.models.require(space_.window)) return;
    load(
        {journal->outputFolder() / entry.photo, false, {entry.guide}, journal, entry},
        [journal, entry, models = space_.engine.models.folder()](Queue& queue, Notices& notices) {
            return reopen(queue, *journal, entry, notices, models);
        },
        [this, isThatResult] {
            // The batch may have run again since it was last mended.
            QList<OpenPhoto*> outdated = space_.photos();
            outdated.removeIf([&](const OpenPhoto* photo) {
                return photo == &space_.photo() || !isThatResult(*photo) || photo->hasUnsavedWork();
            });
            space_.close(outdated);
            space_.announce(tr("Mend it, then save (Ctrl+S) to update the batch's outputs."));
        });
}

void Opener::offerRecovery() {
    std::vector<RecoveryCopy> leftovers = RecoveryCopy::findLeftovers();
    if (leftovers.empty()) return;
    const fs::path latest = leftovers.front().photo();
    std::ranges::stable_sort(leftovers, {}, &RecoveryCopy::photo);
    QStringList names;
    for (const RecoveryCopy& leftover : leftovers) names << toQt(leftover.photo().filename());
    space_.engine.tasks().wait(); // What is being opened may have a question of its own.
    const auto answer = ask(space_.window, QMessageBox::Question,
                            tr("Flyaway ended before the work on %1 was saved.").arg(listed(names)),
                            names.size() == 1 ? tr("Restore it?") : tr("Restore all %1?").arg(names.size()),
                            QMessageBox::Yes | QMessageBox::Discard | QMessageBox::Cancel);
    if (answer == QMessageBox::Discard) std::ranges::for_each(leftovers, &RecoveryCopy::remove);
    if (answer != QMessageBox::Yes) return;
    std::vector<std::unique_ptr<OpenPhoto>> restored;
    OpenPhoto* first = nullptr;
    for (const RecoveryCopy& leftover : leftovers) {
        const auto& unread = leftover.unread();
        const Origin origin = unread ? Origin{unread->file, isProject(unread->file), unread->guides}
                                     : Origin{leftover.photo().is_absolute() ? leftover.photo() : fs::path()};
        restored.push_back(
            std::make_unique<OpenPhoto>(space_.engine, origin, leftover, readerOf(origin, startingSettings(), false)));
        if (leftover.photo() == latest) first = restored.back().get();
    }
    space_.add(std::move(restored));
    space_.show(*first);
}

void Opener::chooseAndImport(Source kind) {
    if (const fs::path path = space_.chooseFile(tr("Import"), pictureFilter()); !path.empty()) import({path, kind});
}

void Opener::import(const GuideFile& guide) {
    space_.engine.tasks().run(
        tr("Importing"),
        [this, guide, photo = QPointer(&space_.photo()),
         snapshot = space_.document()](Queue& queue) -> std::function<void()> {
            Document read = snapshot;
            Notices notices;
            try {
                importGuide(queue, guide, read, notices);
            } catch (const GuideQuestion& question) {
                return [this, guide, question, photo] {
                    if (photo != &space_.photo()) return;
                    QStringList answers;
                    for (const std::string& answer : question.answers) answers << answer.c_str();
                    bool answered = false;
                    const QString prompt = question.isAboutOrientation()
                                               ? tr("The photo has an orientation tag. Which way was this file drawn?")
                                               : tr("The mask has several classes. Which is the subject?");
                    const QString answer =
                        QInputDialog::getItem(space_.window, tr("Import"), prompt, answers, 0, false, &answered);
                    if (answered) import(question.answered(guide, answer.toStdString()));
                };
            }
            return [=, this] {
                if (!photo || photo->editor.document().photo.pixels != read.photo.pixels) return;
                Document changed = photo->editor.document();
                for (const auto plane : {&Document::labels, guideFormOf(guide.kind).plane})
                    changed.*plane = read.*plane;
                changed.settings.trimap.source = guide.kind;
                photo->editor.change(changed, tr("Import"));
                photo->origin.guides.push_back(guide);
                space_.announce({}, notices);
            };
        });
}

void Opener::chooseBackdrop() {
    const fs::path path = space_.chooseFile(tr("Backdrop"), pictureFilter());
    if (path.empty()) return;
    space_.engine.tasks().run(tr("Opening"), [this, path, photo = QPointer(&space_.photo())](Queue&) {
        return [this, photo, backdrop = readPhoto(path)] {
            if (photo) space_.give({{{"backdrop", std::string("picture")}}, backdrop}, {photo.data()}, tr("Backdrop"));
            Notices notices;
            addNotices(backdrop, notices);
            space_.announce({}, notices);
        };
    });
}

void Opener::loadPreset() {
    const fs::path path = space_.chooseFile(tr("Load Preset"), tr("Presets (*.json)"));
    if (path.empty()) return;
    space_.engine.tasks().run(tr("Opening"), [this, path, photo = QPointer(&space_.photo())](Queue&) {
        Preset preset = readPreset(path);
        preset.erase("source");
        return [this, photo, preset] {
            if (photo) space_.give({preset}, {photo.data()}, tr("Preset"));
        };
    });
}

} // namespace flyaway::gui
