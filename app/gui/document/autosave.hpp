#pragma once

#include <QDeadlineTimer>
#include <QTimer>

#include "flyaway/workers.hpp"
#include "gui/document/recovery_copy.hpp"

namespace flyaway::gui {

class OpenPhoto;

/// Keeps a copy of a photo's unsaved work, a second or two old, for after a crash.
class Autosave : public QObject {
    Q_OBJECT

public:
    /// `leftover` is what the photo is restored from. `keeper` writes.
    Autosave(const OpenPhoto& photo, Workers& keeper, const std::optional<RecoveryCopy>& leftover);
    /// Unsaved work stays on disk, brought up to date, unless discard() was called.
    ~Autosave() override;

    /// The user has let the work go.
    void discard();
    /// Why the copy is out of date, or empty.
    const QString& trouble() const { return trouble_; }
    const RecoveryCopy& copy() const { return copy_; }

signals:
    /// After each attempt.
    void tried();

private:
    /// What the copy should hold: a revision, or `nothing`.
    int wanted() const;
    void startWriting();
    void stopWriting();
    void tick();

    static constexpr int nothing = -1;

    const OpenPhoto& photo_;
    Workers& keeper_;
    RecoveryCopy copy_;
    QTimer timer_;
    std::optional<int> held_;
    Job writing_;
    int beingWritten_ = nothing;
    QDeadlineTimer retry_;
    QString trouble_;
    bool discarded_ = false;
};

} // namespace flyaway::gui
