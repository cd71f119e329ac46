#pragma once

#include <QUndoGroup>

#include "gui/document/memory_budget.hpp"

class QWidget;

namespace flyaway::gui {

/// The engine, the open photos, and the one of them that the window shows. Views listen here, and so follow when
/// another is shown. While none is, there is a photo with an empty document.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace(const DeviceOptions& options, QWidget* parentOfDialogs);

    OpenPhoto& photo() const { return *shown_; }
    Editor& editor() const { return shown_->editor; }
    const Document& document() const { return editor().document(); }
    PreviewScheduler& previews() const { return shown_->previews; }
    /// Follows the shown photo's history.
    QUndoGroup& histories() { return histories_; }

    /// In the filmstrip's order.
    const QList<OpenPhoto*>& photos() const { return order_; }
    /// The shown one, or the one that is being read to be shown. Null if there are none.
    OpenPhoto* current() const { return current_; }
    /// Puts photos at the end, or before another.
    void add(std::vector<std::unique_ptr<OpenPhoto>> photos, OpenPhoto* before = nullptr);
    /// Shows a document as one more photo. It takes the place of an untouched one from the same file.
    void open(Document document, Origin origin, ReadDocument source = {});
    /// At once if it is awake, and otherwise when it has been read.
    void show(OpenPhoto& photo);
    /// The user has let their unsaved work go.
    void close(const QList<OpenPhoto*>& photos);
    /// One undoable step in each.
    void give(const SettingsCopy& copy, const QList<OpenPhoto*>& photos, const QString& stepName);

    using Work = std::function<std::function<void()>(Queue&, Pipeline&)>;
    /// A task on the document as it is now, with a pipeline that goes on from what the previews have computed.
    void runOnResults(const QString& name, const Work& work) { runOnResults(photo(), name, work); }
    /// The same for any photo, awake or not.
    void runOnResults(OpenPhoto& photo, const QString& name, const Work& work, const TaskRunner::Failed& failed = {});
    /// Cancels the tasks, or if there are none the clicks that wait for an answer, or else the solve.
    void cancel();

    void announce(const QString& done, const Notices& notices = {});
    /// Asks whether to restore the work of a photo's earlier export, unless that was answered for all.
    bool wantsExportedWork(const QString& name);
    std::filesystem::path suggestedStem() const { return shown_->suggestedStem(); }
    /// These give an empty path if the user backs out.
    std::filesystem::path chooseFile(const QString& title, const QString& filter) const;
    std::filesystem::path chooseNewFile(const QString& title, const std::filesystem::path& suggestion,
                                        const QString& filter) const;
    /// Where a dialog that opens files starts.
    QString nearFolder() const;

    Engine engine;
    QWidget* window;
    MemoryBudget budget{*this};

signals:
    /// The shown photo is about to give way to another.
    void leaving();
    /// Another photo is shown, or none. If it is the first time, its `wasShown` is false.
    void opened();
    /// These are the shown photo's, from its editor and its previews.
    void changed();
    void painted(flyaway::Rect region);
    void previewsChanged();
    void solved(const QString& problem, bool expected);
    /// Its selector's.
    void selectorChanged();

    /// Photos have come or gone.
    void photosChanged();
    /// Which is current has changed, or the name, the problem or the unsaved work of one.
    void statesChanged();
    /// Of any photo. Empty when all are up to date again.
    void autosaveTroubled(const QString& message);

    /// Of a task, or else of the solve. An empty name means that all work has ended.
    void progressed(const QString& name, double fraction);
    void changedDevice(const QString& notice);
    void noticed(const QString& text);

private:
    using DocumentWork = std::function<std::function<void()>(Queue&, const Document&, const Notices&)>;

    /// A task on what the photo's reader() gives, after any offer of exported work.
    void runOnDocument(OpenPhoto& photo, bool whole, const QString& name, const DocumentWork& work,
                       const TaskRunner::Failed& failed);
    void readCurrent();
    void switchTo(OpenPhoto& photo);
    void reportAutosaves();
    void report(double fraction);

    QUndoGroup histories_;
    OpenPhoto none_{engine, Document(), Origin()};
    std::vector<std::unique_ptr<OpenPhoto>> owned_;
    QList<OpenPhoto*> order_;
    OpenPhoto* shown_ = &none_;
    OpenPhoto* current_ = nullptr;
    bool reading_ = false;
    /// The receiver of the shown photo's signals.
    std::unique_ptr<QObject> link_;
    std::optional<bool> restoresAll_;
};

} // namespace flyaway::gui
