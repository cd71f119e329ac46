#include "gui/document/opener.hpp"

#include <QFile>
#include <QInputDialog>
#include <QMimeData>
#include <QPointer>
#include <QUrl>

#include "batch/review.hpp"
#include "flyaway/preset.hpp"
#include "flyaway/project.hpp"
#include "gui/document/exported_work.hpp"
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

} // namespace

void Opener::load(const Origin& origin, const std::function<Document(Queue&, Notices&)>& read,
                  const std::function<void()>& then, const std::optional<RecoveryCopy>& leftover) {
    if (!saver_.confirmDiscard()) return;
    const QPointer old = &space_.photo();
    space_.engine.tasks().run(tr("Opening"), [=, this, revision = old->editor.revision()](Queue& queue) {
        Notices notices;
        const Document document = read(queue, notices);
        addNotices(document.photo, notices);
        queue.progress().throwIfStopped();
        return [=, this] {
            // The old photo could still be painted on while this one was read.
            if ((!old || revision != old->editor.revision()) && !saver_.confirmDiscard()) return;
            space_.open(document, origin, leftover);
            if (!origin.file.empty() && !origin.journal) rememberFile(origin.file);
            space_.announce({}, notices);
            if (then) then();
        };
    });
}

void Opener::chooseAndOpen() {
    if (const fs::path path = space_.chooseFile(tr("Open"), pictureFilter()); !path.empty()) open(path);
}

void Opener::open(const fs::path& path, const std::optional<GuideFile>& guide) {
    const Origin origin{fs::absolute(path), isProject(path), guide ? std::vector{*guide} : std::vector<GuideFile>()};
    const auto exportedBefore = std::make_shared<bool>();
    const auto read = [origin, exportedBefore, settings = startingSettings()](Queue& queue, Notices& notices) {
        Document document = openDocument(origin.file);
        if (!origin.isProject) document.settings = settings;
        for (const GuideFile& each : origin.guides) importGuide(queue, each, document, notices);
        *exportedBefore = !origin.isProject && hasExportedWork(document.photo);
        return document;
    };
    load(origin, read, [this, exportedBefore] {
        if (*exportedBefore) offerExportedWork();
    });
}

void Opener::offerExportedWork() {
    const Origin origin = space_.photo().origin;
    const Photo photo = space_.document().photo;
    if (ask(space_.window, QMessageBox::Question, tr("You have exported %1 before.").arg(toQt(photo.path.filename())),
            tr("Restore the paint and the settings of that export?"),
            QMessageBox::Yes | QMessageBox::No) == QMessageBox::Yes)
        load(origin, [photo](Queue&, Notices&) { return readExportedWork(photo); });
}

void Opener::openSample() {
    load({}, [](Queue&, Notices&) {
        const auto decode = [](const char* name) {
            QFile file(QString(":/sample/") + name);
            file.open(QFile::ReadOnly);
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
        if (!paths.empty())
            return open(paths.front(),
                        kind && paths.size() > 1 ? std::optional(GuideFile{paths.back(), *kind}) : std::nullopt);
        if (png.isEmpty() && image.isNull())
            return space_.announce(tr("That is neither a picture nor a file on this computer."));
        load({}, [png, image, settings = startingSettings()](Queue&, Notices&) {
            Document document = Document::of(
                decodePhoto(png.isEmpty() ? encodeLosslessly(toPicture(image)) : bytesOf(png), "pasted.png"));
            document.settings = settings;
            return document;
        });
    });
}

void Opener::openFromBatch(const std::shared_ptr<Journal>& journal, const JournalEntry& entry) {
    load(
        {journal->outputFolder() / entry.photo, false, {entry.guide}, journal, entry},
        [journal, entry](Queue& queue, Notices& notices) { return reopen(queue, *journal, entry, notices); },
        [this] { space_.announce(tr("Mend it, then save (Ctrl+S) to update the batch's outputs.")); });
}

void Opener::offerRecovery() {
    for (const RecoveryCopy& leftover : RecoveryCopy::findLeftovers()) {
        space_.engine.tasks().wait(); // What is being opened may have a question of its own.
        const auto answer =
            ask(space_.window, QMessageBox::Question,
                tr("Flyaway ended before the work on %1 was saved.").arg(toQt(leftover.photo().filename())),
                tr("Restore it?"), QMessageBox::Yes | QMessageBox::Discard | QMessageBox::Cancel);
        if (answer == QMessageBox::Discard) leftover.remove();
        if (answer != QMessageBox::Yes) continue;
        return load(
            {leftover.photo().is_absolute() ? leftover.photo() : fs::path()},
            [leftover](Queue&, Notices&) { return leftover.read(); }, {}, leftover);
    }
}

void Opener::chooseAndImport(Source kind) {
    if (const fs::path path = space_.chooseFile(tr("Import"), pictureFilter()); !path.empty()) import({path, kind});
}

void Opener::import(const GuideFile& guide) {
    space_.engine.tasks().run(
        tr("Importing"), [this, guide, snapshot = space_.document()](Queue& queue) -> std::function<void()> {
            Document read = snapshot;
            Notices notices;
            try {
                importGuide(queue, guide, read, notices);
            } catch (const GuideQuestion& question) {
                return [this, guide, question] {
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
                Document changed = space_.document();
                if (changed.photo.pixels != read.photo.pixels) return;
                for (const auto plane : {&Document::labels, guideFormOf(guide.kind).plane})
                    changed.*plane = read.*plane;
                changed.settings.trimap.source = guide.kind;
                space_.editor().change(changed, tr("Import"));
                space_.photo().origin.guides.push_back(guide);
                space_.announce({}, notices);
            };
        });
}

void Opener::chooseBackdrop() {
    const fs::path path = space_.chooseFile(tr("Backdrop"), pictureFilter());
    if (path.empty()) return;
    space_.engine.tasks().run(tr("Opening"), [this, path](Queue&) {
        return [this, backdrop = readPhoto(path)] {
            Document changed = space_.document();
            changed.backdrop = backdrop;
            changed.settings.backdrop.kind = BackdropKind::Picture;
            space_.editor().change(changed, tr("Backdrop"));
            Notices notices;
            addNotices(backdrop, notices);
            space_.announce({}, notices);
        };
    });
}

void Opener::loadPreset() {
    const fs::path path = space_.chooseFile(tr("Load Preset"), tr("Presets (*.json)"));
    if (path.empty()) return;
    space_.engine.tasks().run(tr("Opening"), [this, path](Queue&) {
        return [this, preset = readPreset(path)] {
            space_.editor().changeSettings(withPreset(space_.document().settings, preset), tr("Preset"));
        };
    });
}

} // namespace flyaway::gui
