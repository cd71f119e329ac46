#pragma once

#include <QApplication>

namespace flyaway::gui {

/// Tells of an exception that leaves an event handler, and goes on, so that the work can still be saved.
class Application : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override;

private:
    /// A handler may fail at every event.
    bool telling_ = false;
};

} // namespace flyaway::gui
