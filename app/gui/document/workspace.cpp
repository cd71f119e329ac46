#include "gui/document/workspace.hpp"

#include <QFileDialog>
#include <QStandardPaths>

#include "gui/preferences.hpp"
#include "gui/text.hpp"

namespace flyaway::gui {

namespace fs = std::filesystem;

Workspace::Workspace(const DeviceOptions& options, QWidget* parentOfDialogs)
    : engine(options), window(parentOfDialogs), photo_(std::make_unique<OpenPhoto>(engine, Document(), Origin())) {
    connect(&engine.tasks(), &TaskRunner::progressed, this, &Workspace::report);
    connect(&engine.tasks(), &TaskRunner::changedDevice, this, &Workspace::changedDevice);
}

void Workspace::open(Document document, Origin origin, const std::optional<RecoveryCopy>& leftover) {
    const auto closed =
        std::exchange(photo_, std::make_unique<OpenPhoto>(engine, std::move(document), std::move(origin), leftover));
    closed->autosave.discard();
    connect(&editor(), &Editor::changed, this, &Workspace::changed);
    connect(&editor(), &Editor::painted, this, &Workspace::painted);
    connect(&previews(), &PreviewScheduler::sourcesChanged, this, &Workspace::previewsChanged);
    connect(&previews(), &PreviewScheduler::solved, this, &Workspace::solved);
    connect(&previews(), &PreviewScheduler::changedDevice, this, &Workspace::changedDevice);
    connect(&previews(), &PreviewScheduler::progressed, this, [this](double fraction) {
        if (!engine.tasks().isBusy()) report(fraction);
    });
    connect(&photo_->autosave, &Autosave::troubled, this, &Workspace::autosaveTroubled);
    histories_.addStack(&editor().history());
    histories_.setActiveStack(&editor().history());
    emit autosaveTroubled({});
    emit opened();
    emit changed();
}

void Workspace::runOnResults(const QString& name, const std::function<std::function<void()>(Queue&, Pipeline&)>& work) {
    const auto task = [work, results = previews().results(), snapshot = document()](Queue& queue) {
        Pipeline pipeline = &queue.device() == results.device ? results.pipeline : Pipeline();
        pipeline.setDocument(snapshot);
        return work(queue, pipeline);
    };
    engine.tasks().run(name, task, &previews().device());
}

void Workspace::cancel() {
    if (engine.tasks().isBusy()) return engine.tasks().cancel();
    previews().cancel();
}

void Workspace::report(double fraction) {
    const bool onlySolving = !engine.tasks().isBusy() && previews().isSolving();
    emit progressed(onlySolving ? tr("Updating") : engine.tasks().name(), fraction);
}

void Workspace::announce(const QString& done, const Notices& notices) {
    if (const QString text = (done + " " + joined(notices)).trimmed(); !text.isEmpty()) emit noticed(text);
}

fs::path Workspace::suggestedStem() const {
    const Origin& origin = photo_->origin;
    const fs::path folder = origin.file.empty() ? toPath(QStandardPaths::writableLocation(QStandardPaths::HomeLocation))
                                                : origin.file.parent_path();
    return folder / document().photo.path.stem();
}

fs::path Workspace::chooseFile(const QString& title, const QString& filter) const {
    const Origin& origin = photo_->origin;
    const QString near = origin.file.empty() ? recentFiles().value(0) : toQt(origin.file);
    return toPath(QFileDialog::getOpenFileName(window, title, toQt(toPath(near).parent_path()), filter, nullptr,
                                               QFileDialog::HideNameFilterDetails));
}

fs::path Workspace::chooseNewFile(const QString& title, const fs::path& suggestion, const QString& filter) const {
    QFileDialog dialog(window, title, toQt(suggestion), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(toQt(suggestion.extension()));
    return dialog.exec() == QDialog::Accepted ? toPath(dialog.selectedFiles().front()) : fs::path();
}

} // namespace flyaway::gui
