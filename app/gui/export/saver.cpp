#include "gui/export/saver.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <QPointer>

#include "batch/review.hpp"
#include "flyaway/preset.hpp"
#include "gui/document/exported_work.hpp"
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

} // namespace

bool Saver::confirmDiscard() {
    space_.engine.tasks().wait();
    if (!space_.editor().hasUnsavedWork()) return true;
    const Origin& origin = space_.photo().origin;
    const QString name = toQt((origin.isProject ? origin.file : space_.document().photo.path).filename());
    const QString question = origin.journal     ? tr("Update the batch's outputs?")
                             : origin.isProject ? tr("Save the project?")
                                                : tr("Save it as a project?");
    const auto answer = ask(space_.window, QMessageBox::Question, tr("The work on %1 has not been saved.").arg(name),
                            question, QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    if (answer == QMessageBox::Save && save(false)) space_.engine.tasks().wait();
    return answer == QMessageBox::Discard || !space_.editor().hasUnsavedWork();
}

bool Saver::save(bool chooseName) {
    if (space_.photo().origin.journal && !chooseName) {
        space_.runOnResults(tr("Saving"),
                            [this, photo = QPointer(&space_.photo()), origin = space_.photo().origin,
                             revision = space_.editor().revision()](Queue& queue, Pipeline& pipeline) mutable {
                                Notices notices;
                                saveFix(queue, pipeline, *origin.journal, origin.entry, notices);
                                return [=, this] {
                                    if (photo) photo->editor.markSaved(revision);
                                    space_.announce(tr("Updated the batch's outputs."), notices);
                                    emit fixSaved(origin.entry);
                                };
                            });
        return true;
    }
    const fs::path path = space_.photo().origin.isProject && !chooseName
                              ? space_.photo().origin.file
                              : space_.chooseNewFile(tr("Save Project"), space_.suggestedStem() += ".flyaway",
                                                     tr("Flyaway projects (*.flyaway)"));
    if (!path.empty()) exportFiles({{Output::Project, path}});
    return !path.empty();
}

void Saver::showExportDialog() {
    Settings offered = space_.document().settings;
    if (offered.output == ExportSettings()) offered.output = lastExportSettings().output;
    ExportDialog dialog(offered, space_.suggestedStem(), space_.window);
    if (dialog.exec() != QDialog::Accepted) return;
    space_.editor().changeSettings(dialog.settings(), tr("Export settings"));
    rememberExportSettings(dialog.settings());
    exportFiles(dialog.files());
}

void Saver::chooseAndExport(Output output) {
    const OutputKind& kind = kindOf(output);
    const fs::path path =
        space_.chooseNewFile(translated(kind.label), (space_.suggestedStem() += "_") += std::string(kind.name) + ".png",
                             tr("Pictures (*.png *.tif *.webp *.jxl *.exr *.jpg)"));
    if (!path.empty()) exportFiles({{output, path}});
}

void Saver::exportFiles(const std::vector<OutputFile>& files) {
    const bool project = files.size() == 1 && files[0].output == Output::Project;
    // Anything else stays unsaved, so that it is asked about.
    const bool keepsWork = !project && space_.photo().origin.isPhotoFile() && space_.editor().hasUnsavedWork();
    const auto task = [=, this, photo = QPointer(&space_.photo()), origin = space_.photo().origin,
                       revision = space_.editor().revision()](Queue& queue, Pipeline& pipeline) {
        checkPaths(files, pipeline.document(), origin);
        Notices notices;
        exportOutputs(queue, pipeline, files, notices);
        const bool saved = project || (keepsWork && tryToKeepWork(pipeline.document(), notices));
        return [=, this, first = files[0].path] {
            if (photo && saved) photo->editor.markSaved(revision);
            if (photo && project) photo->origin = {first, true, photo->origin.guides};
            if (project) rememberFile(first);
            space_.announce(files.size() == 1
                                ? tr("Wrote %1.").arg(toQt(first))
                                : tr("Wrote %1 files to %2.").arg(files.size()).arg(toQt(first.parent_path())),
                            notices);
        };
    };
    space_.runOnResults(project ? tr("Saving") : tr("Exporting"), task);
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
