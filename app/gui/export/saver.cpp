#include "gui/export/saver.hpp"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>
#include <QPointer>
#include <QSet>

#include "batch/review.hpp"
#include "flyaway/preset.hpp"
#include "gui/document/exported_work.hpp"
#include "gui/export/export_all.hpp"
#include "gui/export/export_dialog.hpp"
#include "gui/preferences.hpp"
#include "gui/qimage.hpp"
#include "gui/text.hpp"
#include "gui/widgets.hpp"
#include "selection/sources.hpp"

namespace flyaway::gui {
namespace {

namespace fs = std::filesystem;

/// A project and an edited trimap may be saved over their own files, and nothing else may.
std::vector<fs::path> filesToSpare(Output output, const Document& document, const Origin& origin) {
    if (output == Output::Project && origin.isProject) return {};
    std::vector<fs::path> inputs{document.backdrop.path};
    if (document.photo.path.is_absolute()) inputs.push_back(document.photo.path);
    if (output != Output::Project) inputs.push_back(origin.file);
    for (const GuideFile& guide : origin.guides) {
        if (output != Output::Trimap || guideFormOf(guide.kind).content != GuideForm::Content::Trimap)
            inputs.push_back(guide.path);
    }
    return inputs;
}

void checkPaths(const std::vector<OutputFile>& files, const Document& document, const Origin& origin) {
    std::vector<fs::path> paths;
    for (const auto& [output, path] : files) {
        checkOutputPaths({&path, 1}, filesToSpare(output, document, origin), true);
        paths.push_back(path);
    }
    checkOutputPaths(paths, {}, true);
}

bool isOnlyProject(const std::vector<OutputFile>& files) {
    return files.size() == 1 && files[0].output == Output::Project;
}

bool tryToKeepWork(const Document& document, Notices& notices) {
    try {
        keepExportedWork(document);
        return true;
    } catch (const std::exception& failure) {
        notices.push_back(Saver::tr("The paint and the settings were not kept, so save a project to keep them. %1")
                              .arg(QString::fromStdString(messageOf(failure)))
                              .toStdString());
        return false;
    }
}

/// Each photo's own, with a number where that is another's too, or where `isTaken` says so.
std::vector<fs::path> distinctStems(const QList<OpenPhoto*>& photos,
                                    const std::function<bool(const QString&)>& isTaken = {}) {
    QSet<QString> own;
    for (const OpenPhoto* photo : photos) own << toQt(photo->stem()).toLower();
    QSet<QString> given;
    std::vector<fs::path> stems;
    for (const OpenPhoto* photo : photos) {
        QString stem = toQt(photo->stem());
        for (int n = 2;
             given.contains(stem.toLower()) || (n > 2 && own.contains(stem.toLower())) || (isTaken && isTaken(stem));
             ++n)
            stem = toQt(photo->stem()) + "-" + QString::number(n);
        given << stem.toLower();
        stems.push_back(toPath(stem));
    }
    return stems;
}

} // namespace

bool Saver::endTasks() {
    if (std::ranges::any_of(findChildren<ExportAll*>(), &ExportAll::isRunning)) {
        if (ask(space_.window, QMessageBox::Question, tr("Photos are still being exported. Stop that?"), {},
                QMessageBox::Yes | QMessageBox::No) != QMessageBox::Yes)
            return false;
        std::ranges::for_each(findChildren<ExportAll*>(), &ExportAll::stop);
    }
    space_.engine.tasks().wait();
    return true;
}

bool Saver::confirmDiscard(const QList<OpenPhoto*>& photos) {
    const QList<QPointer<OpenPhoto>> asked(photos.begin(), photos.end());
    if (!endTasks()) return false;
    const auto unsavedNow = [&] {
        QList<OpenPhoto*> unsaved = stillOpen(asked);
        unsaved.removeIf([](const OpenPhoto* photo) { return !photo->hasUnsavedWork(); });
        return unsaved;
    };
    const QList<OpenPhoto*> unsaved = unsavedNow();
    if (unsaved.empty()) return true;
    QStringList names;
    for (const OpenPhoto* photo : unsaved) names << photo->name();
    const Origin& origin = unsaved.front()->origin;
    const QString question = unsaved.size() > 1 ? tr("Save all %1? Each photo becomes a project.").arg(unsaved.size())
                             : origin.journal   ? tr("Update the batch's outputs?")
                             : origin.isProject ? tr("Save the project?")
                                                : tr("Save it as a project?");
    const auto answer =
        ask(space_.window, QMessageBox::Question, tr("The work on %1 has not been saved.").arg(listed(names)), question,
            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    if (answer != QMessageBox::Save) return answer == QMessageBox::Discard;
    saveAll(unsaved);
    space_.engine.tasks().wait();
    return unsavedNow().empty();
}

void Saver::saveAll(const QList<OpenPhoto*>& photos) {
    QList<OpenPhoto*> homeless;
    for (OpenPhoto* photo : photos) {
        if (!photo->origin.isProject && !photo->origin.journal) {
            homeless << photo;
        } else {
            save(*photo, false);
        }
    }
    if (homeless.size() == 1) save(*homeless.front(), false);
    if (homeless.size() <= 1) return;
    const fs::path folder =
        toPath(QFileDialog::getExistingDirectory(space_.window, tr("A Folder for the Projects"), space_.nearFolder()));
    if (folder.empty()) return;
    const auto fileFor = [&](const fs::path& stem) { return (folder / stem) += ".flyaway"; };
    const auto stems =
        distinctStems(homeless, [&](const QString& stem) { return QFile::exists(toQt(fileFor(toPath(stem)))); });
    std::vector<ExportAll::Item> items;
    for (OpenPhoto* photo : homeless) items.push_back({photo, {{Output::Project, fileFor(stems.at(items.size()))}}});
    new ExportAll(space_, *this, items);
}

bool Saver::save(OpenPhoto& photo, bool chooseName) {
    const QPointer saved(&photo);
    if (photo.origin.journal && !chooseName) {
        const auto work = [this, saved, origin = photo.origin, revision = photo.revision()](Queue& queue,
                                                                                            Pipeline& pipeline) {
            Notices notices;
            JournalEntry entry = origin.entry;
            saveFix(queue, pipeline, *origin.journal, entry, notices);
            return [=, this] {
                if (saved) saved->markSaved(revision);
                emit space_.statesChanged();
                space_.announce(tr("Updated the batch's outputs."), notices);
                emit fixSaved(entry);
            };
        };
        space_.runOnResults(photo, tr("Saving"), work);
        return true;
    }
    const fs::path path = photo.origin.isProject && !chooseName
                              ? photo.origin.file
                              : space_.chooseNewFile(tr("Save Project"), photo.suggestedStem() += ".flyaway",
                                                     tr("Flyaway projects (*.flyaway)"));
    if (path.empty() || !saved) return false;
    exportFiles(photo, {{Output::Project, path}});
    return true;
}

void Saver::showExportDialog() {
    const QPointer photo(&space_.photo());
    ExportDialog dialog(space_);
    if (dialog.exec() != QDialog::Accepted || !photo) return;
    space_.give(dialog.settings(), {photo.data()}, tr("Export settings"));
    exportFiles(*photo, dialog.files());
}

void Saver::showExportAllDialog() {
    const QPointer shown(&space_.photo());
    const QList<QPointer<OpenPhoto>> photos(space_.photos().begin(), space_.photos().end());
    ExportDialog dialog(space_, distinctStems(space_.photos()));
    if (dialog.exec() != QDialog::Accepted || !shown) return;
    space_.give(dialog.settings(), {shown.data()}, tr("Export settings"));
    std::vector<ExportAll::Item> items;
    for (const auto& photo : photos) items.push_back({photo, dialog.files(items.size()), dialog.sharedSettings()});
    new ExportAll(space_, *this, items);
}

void Saver::chooseAndExport(Output output) {
    const OutputKind& kind = kindOf(output);
    const QPointer photo(&space_.photo());
    const fs::path photoFolder = photo->suggestedStem().parent_path();
    const fs::path path = space_.chooseNewFile(
        translated(kind.label), (exportFolder(photoFolder) / photo->stem()) += "_" + std::string(kind.name) + ".png",
        tr("Pictures (*.png *.tif *.webp *.jxl *.exr *.jpg)"));
    if (path.empty() || !photo) return;
    rememberExportFolder(path.parent_path(), photoFolder);
    exportFiles(*photo, {{output, path}});
}

void Saver::exportFiles(OpenPhoto& photo, const std::vector<OutputFile>& files) {
    write(photo, files, {}, isOnlyProject(files) ? tr("Saving") : tr("Exporting"),
          [this, files](const Notices& notices) {
              const fs::path& first = files[0].path;
              space_.announce(files.size() == 1
                                  ? tr("Wrote %1.").arg(toQt(first))
                                  : tr("Wrote %1 files to %2.").arg(files.size()).arg(toQt(first.parent_path())),
                              notices);
          });
}

void Saver::write(OpenPhoto& photo, const std::vector<OutputFile>& files, const SettingsCopy& settings,
                  const QString& name, const std::function<void(const Notices&)>& done,
                  const TaskRunner::Failed& failed, const std::shared_ptr<FoundSubject>& subject) {
    const bool project = isOnlyProject(files);
    // Anything else stays unsaved, so that it is asked about.
    const bool keepsWork = !project && photo.origin.isPhotoFile() && photo.hasUnsavedWork();
    const auto task = [=, this, written = QPointer(&photo), origin = photo.origin, revision = photo.revision()](
                          Queue& queue, Pipeline& pipeline) {
        const Document own = pipeline.document();
        if (!project) pipeline.setDocument(settings.appliedTo(own));
        checkPaths(files, own, origin);
        if (subject && !project) subject->giveTo(queue, pipeline);
        Notices notices;
        exportOutputs(queue, pipeline, files, notices);
        const bool saved = project || (keepsWork && tryToKeepWork(own, notices));
        return [=, this, stop = queue.progress().stopToken()] {
            // A stop that came too late for this photo still holds for the rest.
            if (stop.stop_requested()) std::ranges::for_each(findChildren<ExportAll*>(), &ExportAll::stop);
            if (written && saved) written->markSaved(revision);
            if (written && project) written->origin = {files[0].path, true, written->origin.guides};
            if (project) rememberFile(files[0].path);
            emit space_.statesChanged();
            done(notices);
        };
    };
    space_.runOnResults(photo, name, task, failed);
}

void Saver::copyCutout() {
    space_.runOnResults(tr("Copying"), [this](Queue& queue, Pipeline& pipeline) {
        const QImage image = toQImage(queue, pipeline.cutout(queue), pipeline.document().photo.metadata);
        // Programs that take PNG from the clipboard get exactly what an export would hold.
        return [this, image, png = QByteArray::fromStdString(*encodeLosslessly(toPicture(image)))] {
            auto* data = new QMimeData;
            data->setData("image/png", png);
            data->setImageData(image);
            QGuiApplication::clipboard()->setMimeData(data);
            space_.announce(tr("Copied the cut-out."));
        };
    });
}

void Saver::savePreset() {
    const fs::path path = space_.chooseNewFile(tr("Save Preset"), space_.suggestedStem().parent_path() / "preset.json",
                                               tr("Presets (*.json)"));
    if (path.empty()) return;
    space_.engine.tasks().run(tr("Saving"),
                              [path, file = space_.photo().origin.file, settings = space_.document().settings](Queue&) {
                                  checkOutputPaths({&path, 1}, {&file, 1}, true);
                                  writePreset(path, settings);
                                  return nullptr;
                              });
}

} // namespace flyaway::gui
