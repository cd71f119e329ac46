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
    void setHint(const QString& hint);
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
    bool problemIsExpected_ = true;
    QString notice_;
    QTimer noticeTimer_;
    QTimer progressDelay_;
};

} // namespace flyaway::gui
