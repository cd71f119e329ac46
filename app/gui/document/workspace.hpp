#pragma once

#include <QUndoGroup>

#include "gui/document/open_photo.hpp"

class QWidget;

namespace flyaway::gui {

/// The engine and the photo that the window shows. Views listen here, and so follow when the photo is replaced.
/// Until one is opened there is a photo with an empty document.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace(const DeviceOptions& options, QWidget* parentOfDialogs);

    OpenPhoto& photo() const { return *photo_; }
    Editor& editor() const { return photo_->editor; }
    const Document& document() const { return editor().document(); }
    PreviewScheduler& previews() const { return photo_->previews; }
    /// Follows the shown photo's history.
    QUndoGroup& histories() { return histories_; }
    /// Closes the shown photo, whose unsaved work the user has let go, and shows another.
    void open(Document document, Origin origin, const std::optional<RecoveryCopy>& leftover = {});

    /// A task on the document as it is now, with a pipeline that goes on from what the previews have computed.
    void runOnResults(const QString& name, const std::function<std::function<void()>(Queue&, Pipeline&)>& work);
    /// Cancels the tasks, or if there are none the solve.
    void cancel();

    void announce(const QString& done, const Notices& notices = {});
    /// A path beside the document's file, without an extension.
    std::filesystem::path suggestedStem() const;
    /// These give an empty path if the user backs out.
    std::filesystem::path chooseFile(const QString& title, const QString& filter) const;
    std::filesystem::path chooseNewFile(const QString& title, const std::filesystem::path& suggestion,
                                        const QString& filter) const;

    Engine engine;
    QWidget* window;

signals:
    void opened();
    /// These are the shown photo's, from its editor, its previews and its autosave.
    void changed();
    void painted(flyaway::Rect region);
    void previewsChanged();
    void solved(const QString& problem, bool expected);
    void autosaveTroubled(const QString& message);

    /// Of a task, or else of the solve. An empty name means that all work has ended.
    void progressed(const QString& name, double fraction);
    void changedDevice(const QString& notice);
    void noticed(const QString& text);

private:
    void report(double fraction);

    QUndoGroup histories_;
    std::unique_ptr<OpenPhoto> photo_;
};

} // namespace flyaway::gui
