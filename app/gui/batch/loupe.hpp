#pragma once

#include <QImage>
#include <QWidget>
#include <optional>

#include "flyaway/workers.hpp"

namespace flyaway::gui {

/// A part of a picture file with one of its pixels on each of the screen's. Dragging moves it.
class Loupe : public QWidget {
    Q_OBJECT

public:
    explicit Loupe(const Device& device);

    /// Reads it in the background. Unless it is aimed meanwhile, it looks at the top of the subject.
    void showFile(const std::filesystem::path& path);
    void setBackground(const QBrush& background);
    /// Places are shares of the picture's width and height.
    void aimAt(QPointF place);
    /// Empty until the file has been read.
    QRectF shownPart() const;

signals:
    void moved();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    /// In the picture's pixels. It overhangs only a picture that is smaller than the loupe.
    QRect shownPixels() const;

    std::filesystem::path path_;
    QImage picture_;
    QString message_;
    QBrush background_;
    std::optional<QPointF> aim_;
    QPointF grip_;
    int latest_ = 0;
    Job reading_;
    Workers worker_;
};

} // namespace flyaway::gui
