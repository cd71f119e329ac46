#pragma once

#include <QListView>

namespace flyaway::gui {

class OpenPhoto;
class Thumbnailer;
class Workspace;

/// The open photos in a row. A click shows one, and Ctrl and Shift select more.
class Filmstrip : public QListView {
    Q_OBJECT

public:
    explicit Filmstrip(Workspace& space);

    /// In their order. The current one is always among them.
    QList<OpenPhoto*> selectedPhotos() const;

signals:
    /// By the cross on its thumbnail, or the middle button.
    void closeWanted(flyaway::gui::OpenPhoto* photo);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void follow();

    Workspace& space_;
    Thumbnailer* thumbnailer_;
    const OpenPhoto* followed_ = nullptr;
};

} // namespace flyaway::gui
