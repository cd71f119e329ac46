#include "gui/export/saver.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

#include "batch/review.hpp"
#include "gui/export/export_dialog.hpp"
#include "gui/preferences.hpp"
#include "gui/text.hpp"
#include "gui/widgets.hpp"
#include "imaging/convert.hpp"
#include "pipeline/preset.hpp"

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
        if (output != Output::Trimap || guide.kind != Source::Trimap) inputs.push_back(guide.path);
    }
    return inputs;
}

} // namespace

void Saver::waitForTasks() const {
    while (space_.engine.hasTasks())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents | QEventLoop::ExcludeUserInputEvents);
}

bool Saver::confirmDiscard() {
    waitForTasks();
    if (!space_.editor.hasUnsavedWork()) return true;
    const auto answer = ask(
        space_.window, QMessageBox::Question,
        tr("The work on %1 has not been exported or saved.").arg(toQt(space_.editor.document().photo.path.filename())),
        tr("Save it as a project?"), QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    if (answer == QMessageBox::Save && save(false)) waitForTasks();
    return answer == QMessageBox::Discard || !space_.editor.hasUnsavedWork();
}

bool Saver::save(bool chooseName) {
    if (space_.origin.journal && !chooseName) {
        space_.engine.run(tr("Saving"),
                          [this, origin = space_.origin, pipeline = space_.engine.pipelineFor(space_.editor.document()),
                           revision = space_.editor.revision()](Queue& queue) mutable {
                              Notices notices;
                              saveFix(queue, pipeline, *origin.journal, origin.entry, notices);
                              return [=, this] {
                                  space_.editor.markSaved(revision);
                                  space_.announce(tr("Updated the batch's outputs."), notices);
                                  emit fixSaved(origin.entry);
                              };
                          });
        return true;
    }
    const fs::path path = space_.origin.isProject && !chooseName
                              ? space_.origin.file
                              : space_.chooseNewFile(tr("Save Project"), space_.suggestedStem() += ".flyaway",
                                                     tr("Flyaway projects (*.flyaway)"));
    if (!path.empty()) exportFiles({{Output::Project, path}});
    return !path.empty();
}

void Saver::showExportDialog() {
    Settings offered = space_.editor.document().settings;
    if (offered.output == ExportSettings()) offered.output = lastExportSettings().output;
    ExportDialog dialog(offered, space_.suggestedStem(), space_.window);
    if (dialog.exec() != QDialog::Accepted) return;
    space_.editor.changeSettings(dialog.settings(), tr("Export settings"));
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
    const Document& document = space_.editor.document();
    const bool project = files.size() == 1 && files[0].output == Output::Project;
    space_.engine.run(project ? tr("Saving") : tr("Exporting"),
                      [=, this, origin = space_.origin, pipeline = space_.engine.pipelineFor(document),
                       revision = space_.editor.revision()](Queue& queue) mutable {
                          std::vector<fs::path> paths;
                          for (const auto& [output, path] : files) {
                              checkOutputPaths({&path, 1}, filesToSpare(output, pipeline.document(), origin), true);
                              paths.push_back(path);
                          }
                          checkOutputPaths(paths, {}, true);
                          Notices notices;
                          exportOutputs(queue, pipeline, files, notices);
                          return [=, this, photo = pipeline.document().photo.pixels] {
                              space_.editor.markSaved(revision);
                              if (project && photo == space_.editor.document().photo.pixels) {
                                  space_.origin = {paths[0], true, space_.origin.guides};
                                  rememberFile(paths[0]);
                              }
                              space_.announce(
                                  paths.size() == 1
                                      ? tr("Wrote %1.").arg(toQt(paths[0]))
                                      : tr("Wrote %1 files to %2.").arg(paths.size()).arg(toQt(paths[0].parent_path())),
                                  notices);
                          };
                      });
}

void Saver::copyCutout() {
    space_.engine.run(
        tr("Copying"), [this, pipeline = space_.engine.pipelineFor(space_.editor.document())](Queue& queue) mutable {
            // The clipboard is sRGB, and programs that take PNG from it get exactly what an export would hold.
            const ExportSettings srgb{.depth = ExportDepth::Eight, .toSrgb = true};
            Notices notices;
            const Image cutout = pipeline.cutout(queue);
            const Photo delivered =
                deliver(queue, "clipboard.png", cutout, pipeline.document().photo.metadata, srgb, notices);
            const Picture pixels = queue.download(convert(queue, queue.upload(delivered.pixels), 4, Depth::U8));
            const QImage image = QImage(pixels.samples<uint8_t>().data(), pixels.size().width, pixels.size().height,
                                        QImage::Format_RGBA8888)
                                     .copy();
            return [this, image, png = QByteArray::fromStdString(*encodeLosslessly(pixels))] {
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
    space_.engine.run(tr("Saving"),
                      [path, file = space_.origin.file, settings = space_.editor.document().settings](Queue&) {
                          checkOutputPaths({&path, 1}, {&file, 1}, true);
                          writePreset(path, settings);
                          return nullptr;
                      });
}

} // namespace flyaway::gui
