#pragma once

#include "gui/document/workspace.hpp"
#include "gui/export/found_subject.hpp"

namespace flyaway::gui {

/// Saving and exporting, with their dialogs. The work itself runs as the engine's tasks.
class Saver : public QObject {
    Q_OBJECT

public:
    explicit Saver(Workspace& space) : space_(space) {}

    /// Returns false if the user backed out.
    bool save(bool chooseName) { return save(space_.photo(), chooseName); }
    void showExportDialog();
    void showExportAllDialog();
    void chooseAndExport(Output output);
    void exportFiles(const std::vector<OutputFile>& files) { exportFiles(space_.photo(), files); }
    /// The task of an export. `settings` count for these files, and leave the photo as it is.
    void write(OpenPhoto& photo, const std::vector<OutputFile>& files, const SettingsCopy& settings,
               const QString& name, const std::function<void(const Notices&)>& done,
               const TaskRunner::Failed& failed = {}, const std::shared_ptr<FoundSubject>& subject = {});
    void copyCutout();
    void savePreset();

    /// Waits for running tasks, and asks about unsaved work. Returns whether those photos may go.
    bool confirmDiscard(const QList<OpenPhoto*>& photos);

signals:
    void fixSaved(const flyaway::JournalEntry& entry);

private:
    bool save(OpenPhoto& photo, bool chooseName);
    void saveAll(const QList<OpenPhoto*>& photos);
    void exportFiles(OpenPhoto& photo, const std::vector<OutputFile>& files);
    /// Returns false if the user wants an export of all photos to go on.
    bool endTasks();

    Workspace& space_;
};

} // namespace flyaway::gui
