#pragma once

#include <QSlider>

namespace flyaway::gui {

/// A thin slider whose track is filled from zero, so that a signed one reads rightly.
class Slider : public QSlider {
    Q_OBJECT

public:
    Slider();

signals:
    void doubleClicked();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
};

/// Scrolling a panel must not change the values that pass under the pointer.
void ignoreWheelUnlessFocused(QWidget& control);

} // namespace flyaway::gui
