#pragma once

#include "gui/document/workspace.hpp"

namespace flyaway::gui {

/// Saving and exporting, with their dialogs. The work itself runs as the engine's tasks.
class Saver : public QObject {
    Q_OBJECT

public:
    explicit Saver(Workspace& space) : space_(space) {}

    /// Returns false if the user backed out.
    bool save(bool chooseName);
    void showExportDialog();
    void chooseAndExport(Output output);
    void exportFiles(const std::vector<OutputFile>& files);
    void copyCutout();
    void savePreset();

    /// Waits for running tasks, and asks about unsaved work. Returns whether the document may go.
    bool confirmDiscard();

signals:
    void fixSaved(const flyaway::JournalEntry& entry);

private:
    Workspace& space_;
};

} // namespace flyaway::gui
