#include "gui/application.hpp"

#include <QTimer>

#include "gui/text.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {

bool Application::notify(QObject* receiver, QEvent* event) {
    try {
        return QApplication::notify(receiver, event);
    } catch (const std::exception& failure) {
        if (std::exchange(telling_, true)) return false;
        QTimer::singleShot(0, this, [this, message = QString::fromStdString(messageOf(failure))] {
            ask(activeWindow(), QMessageBox::Warning, translated("That failed. Your work is still open."), message);
            telling_ = false;
        });
        return false;
    }
}

} // namespace flyaway::gui
