#pragma once

#include <QDeadlineTimer>
#include <QTimer>
#include <future>

#include "gui/document/editor.hpp"
#include "gui/document/recovery_copy.hpp"

namespace flyaway::gui {

/// Keeps a copy of an editor's unsaved work, a second or two old, for after a crash.
class Autosave : public QObject {
    Q_OBJECT

public:
    /// `copy` is a new one, or the leftover that the document was restored from.
    Autosave(const Editor& editor, RecoveryCopy copy);
    /// Unsaved work stays on disk, brought up to date, unless discard() was called.
    ~Autosave() override;

    /// The user has let the work go.
    void discard();

signals:
    /// Why the copy is out of date, or empty when it no longer is.
    void troubled(const QString& message);

private:
    /// What the copy should hold: a revision, or `nothing`.
    int wanted() const { return editor_.hasUnsavedWork() ? editor_.revision() : nothing; }
    void tick();

    static constexpr int nothing = -1;

    const Editor& editor_;
    RecoveryCopy copy_;
    QTimer timer_;
    std::optional<int> held_;
    /// Gives the revision that it wrote.
    std::future<int> writing_;
    QDeadlineTimer retry_;
    bool discarded_ = false;
};

} // namespace flyaway::gui
