#pragma once

#include "batch/journal.hpp"
#include "gui/autosave.hpp"

class QMimeData;
class QWidget;

namespace flyaway::gui {

class Engine;

/// Opening, importing, saving and exporting for the editor, with their dialogs. The work itself runs as the engine's
/// tasks.
class Files : public QObject {
    Q_OBJECT

public:
    Files(Editor& editor, Engine& engine, QWidget* window);

    void chooseAndOpen();
    void open(const std::filesystem::path& path, const std::optional<GuideFile>& guide = {});
    void openSample();
    /// A drop or a paste. A second file, or one whose name says so, is taken as a guide.
    void openData(const QMimeData* data);
    /// One result of a batch. Saving then updates its outputs.
    void openFromBatch(const std::shared_ptr<Journal>& journal, const JournalEntry& entry);
    void offerRecovery();

    void chooseAndImport(Source kind);
    void import(const GuideFile& guide);
    void chooseBackdrop();
    /// Makes the derived trimap the painted one.
    void adoptTrimap();

    /// Returns false if the user backed out.
    bool save(bool chooseName);
    void showExportDialog();
    void chooseAndExport(Output output);
    void exportFiles(const std::vector<OutputFile>& files);
    void copyCutout();
    void savePreset();
    void loadPreset();

    /// Waits for running tasks, and asks about unsaved work. Returns whether the document may go.
    bool confirmDiscard();
    static QStringList recentFiles();

signals:
    void noticed(const QString& text);
    void fixSaved(const flyaway::JournalEntry& entry);

private:
    /// Where the open document came from.
    struct Origin {
        /// The photo's or the project's file, if it has one.
        std::filesystem::path file;
        bool isProject = false;
        std::vector<GuideFile> guides;
        std::shared_ptr<Journal> journal;
        JournalEntry entry;
    };

    void load(const Origin& origin, const std::function<Document(Queue&, Notices&)>& read,
              const std::function<void()>& then = {});
    void announce(const QString& done, const Notices& notices);
    std::filesystem::path suggestedStem() const;
    std::filesystem::path chooseFile(const QString& title, const QString& filter) const;
    std::filesystem::path chooseNewFile(const QString& title, const std::filesystem::path& suggestion,
                                        const QString& filter) const;
    void waitForTasks();

    Editor& editor_;
    Engine& engine_;
    QWidget* window_;
    Autosave autosave_;
    Origin origin_;
};

} // namespace flyaway::gui
