#pragma once

#include <QRasterWindow>
#include <QTimer>

namespace flyaway::gui {

class Workspace;

/// Says over the photo that a first start is compiling its kernels, whenever that holds up a preview. It deletes itself
/// after the first matte. It is a window within the canvas, which no widget can overlap, and which cannot draw before
/// its own kernel is compiled.
class PreparingNotice : public QRasterWindow {
    Q_OBJECT

public:
    PreparingNotice(const Workspace& space, QWindow& canvas);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void place();

    QStringList lines_;
    QTimer delay_;
};

} // namespace flyaway::gui
