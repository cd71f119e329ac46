#include "gui/slider.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QStyle>
#include <algorithm>

namespace flyaway::gui {
namespace {

class WheelGuard : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::Wheel || static_cast<QWidget*>(watched)->hasFocus()) return false;
        event->ignore();
        return true;
    }
};

} // namespace

Slider::Slider() : QSlider(Qt::Horizontal) {
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setMinimumWidth(50);
    ignoreWheelUnlessFocused(*this);
}

void Slider::paintEvent(QPaintEvent* /*event*/) {
    const int handle = style()->pixelMetric(QStyle::PM_SliderLength, nullptr, this);
    const auto placeOf = [&](int steps) {
        const int along =
            QStyle::sliderPositionFromValue(minimum(), maximum(), steps, width() - handle, isRightToLeft());
        return QPointF(along + handle / 2.0, height() / 2.0);
    };
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(82, 82, 82), 3, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(placeOf(minimum()), placeOf(maximum()));
    painter.setPen(QPen(isEnabled() ? QColor(76, 143, 219) : QColor(100, 100, 100), 3, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(placeOf(std::clamp(0, minimum(), maximum())), placeOf(value()));
    painter.setPen(hasFocus() ? QPen(QColor(76, 143, 219), 2) : QPen(Qt::NoPen));
    painter.setBrush(!isEnabled() ? QColor(110, 110, 110) : underMouse() ? QColor(Qt::white) : QColor(205, 205, 205));
    painter.drawEllipse(placeOf(value()), 5.5, 5.5);
}

void Slider::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) emit doubleClicked();
}

void ignoreWheelUnlessFocused(QWidget& control) {
    if (control.focusPolicy() == Qt::WheelFocus) control.setFocusPolicy(Qt::StrongFocus);
    control.installEventFilter(new WheelGuard(&control));
}

} // namespace flyaway::gui
