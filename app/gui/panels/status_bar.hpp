#pragma once

#include <QStatusBar>
#include <QTimer>

#include "gui/canvas/canvas.hpp"

class QLabel;

namespace flyaway::gui {

class Banner;

/// Says what to do next, what is under the cursor, what is being worked on, and on which device.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    /// A message that does not fit goes on the banner.
    StatusBar(Workspace& space, const Canvas& canvas, Banner& banner);

    /// Shown when there is nothing more pressing.
    /// The hint of a tool that `selects` by itself takes the place of a request for strokes.
    void setHint(const QString& hint, bool selects = false);
    /// Shown for a while.
    void notice(const QString& text);
    QString message() const;

private:
    void updateMessage();
    void resizeEvent(QResizeEvent* event) override;

    Banner& banner_;
    QLabel* message_;
    QString hint_;
    QString problem_;
    bool hintSelects_ = false;
    bool asksForMarks_ = false;
    bool problemIsExpected_ = true;
    QString notice_;
    QTimer noticeTimer_;
    QTimer progressDelay_;
};

} // namespace flyaway::gui
