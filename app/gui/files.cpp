#include "gui/files.hpp"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QInputDialog>
#include <QMimeData>
#include <QSettings>
#include <QStandardPaths>

#include "batch/review.hpp"
#include "gui/engine.hpp"
#include "gui/export_dialog.hpp"
#include "gui/text.hpp"
#include "gui/widgets.hpp"
#include "imaging/convert.hpp"
#include "io/label_reader.hpp"
#include "pipeline/project.hpp"
#include "pipeline/settings_table.hpp"

namespace flyaway::gui {
namespace {

namespace fs = std::filesystem;

Bytes bytesOf(const QByteArray& data) {
    return std::make_shared<std::string>(data.toStdString());
}

/// Those of the last export from the dialog.
Settings lastSettings() {
    try {
        return settingsFromJson(QSettings().value("settings", "{}").toString().toStdString());
    } catch (const Error&) {
        return {}; // Those of another version are not worth a message.
    }
}

/// What a new photo starts with. A crop or a size is not among it, since a quick export would apply it unseen.
Settings rememberedSettings() {
    const Settings last = lastSettings();
    return {.quality = last.quality, .blend = last.blend, .backdrop{.colour = last.backdrop.colour}};
}

void rememberFile(const fs::path& path) {
    QStringList recent = Files::recentFiles();
    recent.removeAll(toQt(path));
    recent.prepend(toQt(path));
    QSettings().setValue("recent", QStringList(recent.mid(0, 10)));
}

std::optional<Source> guideKindByName(const fs::path& path) {
    const QString name = toQt(path.stem()).toLower();
    if (name.endsWith("trimap")) return Source::Trimap;
    if (name.endsWith("mask")) return Source::Mask;
    if (name.endsWith("scribbles") || name.endsWith("strokes")) return Source::Strokes;
    return std::nullopt;
}

Picture pictureOf(const QImage& any) {
    const bool deep = any.depth() > 32;
    const QImage image = any.convertToFormat(deep                    ? QImage::Format_RGBA64
                                             : any.hasAlphaChannel() ? QImage::Format_RGBA8888
                                                                     : QImage::Format_RGB888);
    Picture picture(
        Format{{image.width(), image.height()}, image.hasAlphaChannel() ? 4 : 3, deep ? Depth::U16 : Depth::U8});
    for (int y = 0; y < image.height(); ++y)
        std::copy_n(image.constScanLine(y), picture.format().rowBytes(), picture.row<uint8_t>(y).data());
    return picture;
}

} // namespace

Files::Files(Editor& editor, Engine& engine, QWidget* window)
    : editor_(editor), engine_(engine), window_(window), autosave_(editor) {
    connect(&autosave_, &Autosave::failed, this, &Files::noticed);
    connect(&engine, &Engine::failed, this, [this](const QString& name, const QString& message) {
        ask(window_, QMessageBox::Warning, tr("%1 failed.").arg(name), message);
    });
}

QStringList Files::recentFiles() {
    return QSettings().value("recent").toStringList();
}

void Files::announce(const QString& done, const Notices& notices) {
    QString text = done;
    for (const std::string& notice : notices) text += " " + QString::fromStdString(notice);
    if (!text.isEmpty()) emit noticed(text.trimmed());
}

fs::path Files::suggestedStem() const {
    const fs::path folder = origin_.file.empty()
                                ? toPath(QStandardPaths::writableLocation(QStandardPaths::HomeLocation))
                                : origin_.file.parent_path();
    return folder / editor_.document().photo.path.stem();
}

fs::path Files::chooseFile(const QString& title, const QString& filter) const {
    const QString near = origin_.file.empty() ? recentFiles().value(0) : toQt(origin_.file);
    return toPath(QFileDialog::getOpenFileName(window_, title, toQt(toPath(near).parent_path()), filter, nullptr,
                                               QFileDialog::HideNameFilterDetails));
}

fs::path Files::chooseNewFile(const QString& title, const fs::path& suggestion, const QString& filter) const {
    QFileDialog dialog(window_, title, toQt(suggestion), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(toQt(suggestion.extension()));
    return dialog.exec() == QDialog::Accepted ? toPath(dialog.selectedFiles().front()) : fs::path();
}

void Files::waitForTasks() {
    while (engine_.hasTasks())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents | QEventLoop::ExcludeUserInputEvents);
}

bool Files::confirmDiscard() {
    waitForTasks();
    if (!editor_.hasUnsavedWork()) return true;
    const auto answer =
        ask(window_, QMessageBox::Question,
            tr("The work on %1 has not been exported or saved.").arg(toQt(editor_.document().photo.path.filename())),
            tr("Save it as a project?"), QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    if (answer == QMessageBox::Save && save(false)) waitForTasks();
    return answer == QMessageBox::Discard || !editor_.hasUnsavedWork();
}

void Files::load(const Origin& origin, const std::function<Document(Queue&, Notices&)>& read,
                 const std::function<void()>& then) {
    if (!confirmDiscard()) return;
    engine_.run(tr("Opening"), [this, origin, read, then, revision = editor_.revision()](Queue& queue) {
        Notices notices;
        const Document document = read(queue, notices);
        queue.progress().throwIfStopped();
        return [=, this] {
            // The old photo could still be painted on while this one was read.
            if (revision != editor_.revision() && !confirmDiscard()) return;
            origin_ = origin;
            editor_.open(document);
            if (!origin.file.empty() && !origin.journal) rememberFile(origin.file);
            announce({}, notices);
            if (then) then();
        };
    });
}

void Files::chooseAndOpen() {
    if (const fs::path path = chooseFile(tr("Open"), pictureFilter()); !path.empty()) open(path);
}

void Files::open(const fs::path& path, const std::optional<GuideFile>& guide) {
    const Origin origin{fs::absolute(path), isProject(path), guide ? std::vector{*guide} : std::vector<GuideFile>()};
    load(origin, [origin, settings = rememberedSettings()](Queue& queue, Notices& notices) {
        Document document = openDocument(origin.file);
        if (!origin.isProject) document.settings = settings;
        for (const GuideFile& each : origin.guides) importGuide(queue, each, document, notices);
        return document;
    });
}

void Files::openSample() {
    load({}, [](Queue&, Notices&) {
        const auto decode = [](const char* name) {
            QFile file(QString(":/sample/") + name);
            file.open(QFile::ReadOnly);
            return decodePhoto(bytesOf(file.readAll()), name);
        };
        Document document{decode("sample.jpg"), interpretTrimap(decode("sample_trimap.png").pixels)};
        document.settings.trimap.source = Source::Trimap;
        return document;
    });
}

void Files::openData(const QMimeData* data) {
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
        if (kind && paths.size() == 1 && editor_.isOpen()) return import({paths.back(), *kind});
        if (!paths.empty())
            return open(paths.front(),
                        kind && paths.size() > 1 ? std::optional(GuideFile{paths.back(), *kind}) : std::nullopt);
        if (png.isEmpty() && image.isNull())
            return announce(tr("That is neither a picture nor a file on this computer."), {});
        load({}, [png, image, settings = rememberedSettings()](Queue&, Notices&) {
            Document document = Document::of(
                decodePhoto(png.isEmpty() ? encodeLosslessly(pictureOf(image)) : bytesOf(png), "pasted.png"));
            document.settings = settings;
            return document;
        });
    });
}

void Files::openFromBatch(const std::shared_ptr<Journal>& journal, const JournalEntry& entry) {
    load(
        {journal->outputFolder() / entry.photo, false, {entry.guide}, journal, entry},
        [journal, entry](Queue& queue, Notices& notices) { return reopen(queue, *journal, entry, notices); },
        [this] { announce(tr("Mend it, then save (Ctrl+S) to update the batch's outputs."), {}); });
}

void Files::offerRecovery() {
    for (const Autosave::Leftover& leftover : Autosave::findLeftovers()) {
        const auto answer =
            ask(window_, QMessageBox::Question,
                tr("Flyaway ended before the work on %1 was saved.").arg(toQt(leftover.photo.filename())),
                tr("Restore it?"), QMessageBox::Yes | QMessageBox::Discard | QMessageBox::Cancel);
        if (answer == QMessageBox::Discard) leftover.discard();
        if (answer != QMessageBox::Yes) continue;
        const auto restored = [this, leftover] {
            editor_.history().resetClean();
            autosave_.supersede(leftover);
        };
        return load(
            {leftover.photo.is_absolute() ? leftover.photo : fs::path()},
            [leftover](Queue&, Notices&) { return leftover.read(); }, restored);
    }
}

void Files::chooseAndImport(Source kind) {
    if (const fs::path path = chooseFile(tr("Import"), pictureFilter()); !path.empty()) import({path, kind});
}

void Files::import(const GuideFile& guide) {
    engine_.run(tr("Importing"), [this, guide, snapshot = editor_.document()](Queue& queue) -> std::function<void()> {
        Document read = snapshot;
        Notices notices;
        try {
            importGuide(queue, guide, read, notices);
        } catch (const GuideQuestion& question) {
            return [this, guide, question] {
                QStringList answers;
                for (const std::string& answer : question.answers) answers << answer.c_str();
                bool answered = false;
                const QString prompt = question.aboutOrientation
                                           ? tr("The photo has an orientation tag. Which way was this file drawn?")
                                           : tr("The mask has several classes. Which is the subject?");
                const QString answer =
                    QInputDialog::getItem(window_, tr("Import"), prompt, answers, 0, false, &answered);
                if (answered) import(question.answered(guide, answer.toStdString()));
            };
        }
        return [=, this] {
            Document changed = editor_.document();
            if (changed.photo.pixels != read.photo.pixels) return;
            std::tie(changed.labels, changed.mask, changed.matte) = std::tie(read.labels, read.mask, read.matte);
            changed.settings.trimap.source = guide.kind;
            editor_.change(changed, tr("Import"));
            origin_.guides.push_back(guide);
            announce({}, notices);
        };
    });
}

void Files::chooseBackdrop() {
    const fs::path path = chooseFile(tr("Backdrop"), pictureFilter());
    if (path.empty()) return;
    engine_.run(tr("Opening"), [this, path](Queue&) {
        return [this, backdrop = readPhoto(path)] {
            Document changed = editor_.document();
            changed.backdrop = backdrop;
            changed.settings.backdrop.kind = BackdropKind::Picture;
            editor_.change(changed, tr("Backdrop"));
        };
    });
}

void Files::adoptTrimap() {
    engine_.run(tr("Converting"), [this, pipeline = engine_.pipelineFor(editor_.document()),
                                   revision = editor_.revision()](Queue& queue) mutable {
        return [this, revision, labels = queue.download(pipeline.trimap(queue).labels())] {
            if (revision != editor_.revision()) return;
            Document changed = editor_.document();
            changed.labels = labels;
            changed.settings.trimap.source = Source::Trimap;
            editor_.change(changed, tr("Convert to trimap"));
        };
    });
}

bool Files::save(bool chooseName) {
    if (origin_.journal && !chooseName) {
        engine_.run(tr("Saving"), [this, origin = origin_, pipeline = engine_.pipelineFor(editor_.document()),
                                   revision = editor_.revision()](Queue& queue) mutable {
            Notices notices;
            saveFix(queue, pipeline, *origin.journal, origin.entry, notices);
            return [=, this] {
                editor_.markSaved(revision);
                announce(tr("Updated the batch's outputs."), notices);
                emit fixSaved(origin.entry);
            };
        });
        return true;
    }
    const fs::path path =
        origin_.isProject && !chooseName
            ? origin_.file
            : chooseNewFile(tr("Save Project"), suggestedStem() += ".flyaway", tr("Flyaway projects (*.flyaway)"));
    if (!path.empty()) exportFiles({{Output::Project, path}});
    return !path.empty();
}

void Files::showExportDialog() {
    Settings offered = editor_.document().settings;
    if (offered.output == ExportSettings()) offered.output = lastSettings().output;
    ExportDialog dialog(offered, suggestedStem(), window_);
    if (dialog.exec() != QDialog::Accepted) return;
    editor_.changeSettings(dialog.settings(), tr("Export settings"));
    QSettings().setValue("settings", settingsToJson(dialog.settings()).c_str());
    exportFiles(dialog.files());
}

void Files::chooseAndExport(Output output) {
    const OutputKind& kind = kindOf(output);
    const fs::path path =
        chooseNewFile(translated(kind.label), (suggestedStem() += "_") += std::string(kind.name) + ".png",
                      tr("Pictures (*.png *.tif *.webp *.jxl *.exr *.jpg)"));
    if (!path.empty()) exportFiles({{output, path}});
}

void Files::exportFiles(const std::vector<OutputFile>& files) {
    const Document& document = editor_.document();
    const bool project = files.size() == 1 && files[0].output == Output::Project;
    engine_.run(project ? tr("Saving") : tr("Exporting"), [=, this, origin = origin_,
                                                           pipeline = engine_.pipelineFor(document),
                                                           revision = editor_.revision()](Queue& queue) mutable {
        std::vector<fs::path> paths;
        for (const auto& [output, path] : files) {
            // A project and an edited trimap may be saved over their own files, and nothing else may.
            std::vector<fs::path> inputs{pipeline.document().backdrop.path, pipeline.document().photo.path.is_absolute()
                                                                                ? pipeline.document().photo.path
                                                                                : fs::path()};
            if (output != Output::Project) inputs.push_back(origin.file);
            for (const GuideFile& guide : origin.guides) {
                if (output != Output::Trimap || guide.kind != Source::Trimap) inputs.push_back(guide.path);
            }
            if (output == Output::Project && origin.isProject) inputs.clear();
            checkOutputPaths({&path, 1}, inputs, true);
            paths.push_back(path);
        }
        checkOutputPaths(paths, {}, true);
        Notices notices;
        exportOutputs(queue, pipeline, files, notices);
        return [=, this, photo = pipeline.document().photo.pixels] {
            editor_.markSaved(revision);
            if (project && photo == editor_.document().photo.pixels) {
                origin_ = {paths[0], true, origin_.guides};
                rememberFile(paths[0]);
            }
            announce(paths.size() == 1
                         ? tr("Wrote %1.").arg(toQt(paths[0]))
                         : tr("Wrote %1 files to %2.").arg(paths.size()).arg(toQt(paths[0].parent_path())),
                     notices);
        };
    });
}

void Files::copyCutout() {
    engine_.run(tr("Copying"), [this, pipeline = engine_.pipelineFor(editor_.document())](Queue& queue) mutable {
        // The clipboard is sRGB, and programs that take PNG from it get exactly what an export would hold.
        const ExportSettings srgb{.depth = ExportDepth::Eight, .toSrgb = true};
        Notices notices;
        const Image cutout = pipeline.cutout(queue);
        const Photo delivered =
            deliver(queue, "clipboard.png", cutout, pipeline.document().photo.metadata, srgb, notices);
        const Picture pixels = queue.download(convert(queue, queue.upload(delivered.pixels), 4, Depth::U8));
        const QImage image =
            QImage(pixels.samples<uint8_t>().data(), pixels.size().width, pixels.size().height, QImage::Format_RGBA8888)
                .copy();
        return [this, image, png = QByteArray::fromStdString(*encodeLosslessly(pixels))] {
            auto* data = new QMimeData;
            data->setData("image/png", png);
            data->setImageData(image);
            QGuiApplication::clipboard()->setMimeData(data);
            announce(tr("Copied the cut-out."), {});
        };
    });
}

void Files::savePreset() {
    const fs::path path =
        chooseNewFile(tr("Save Preset"), suggestedStem().parent_path() / "preset.json", tr("Presets (*.json)"));
    if (path.empty()) return;
    engine_.run(tr("Saving"), [path, file = origin_.file, settings = editor_.document().settings](Queue&) {
        checkOutputPaths({&path, 1}, {&file, 1}, true);
        writePreset(path, settings);
        return nullptr;
    });
}

void Files::loadPreset() {
    const fs::path path = chooseFile(tr("Load Preset"), tr("Presets (*.json)"));
    if (path.empty()) return;
    engine_.run(tr("Opening"), [this, path](Queue&) {
        return [this, settings = readPreset(path)]() mutable {
            settings.trimap.source = editor_.document().settings.trimap.source;
            editor_.changeSettings(settings, tr("Preset"));
        };
    });
}

} // namespace flyaway::gui
