#include "gui/canvas/drawing_painter.hpp"

#include <QImage>
#include <QPainter>
#include <QPainterPath>

namespace flyaway::gui {
namespace {

constexpr QColor accent(70, 170, 255);
constexpr QColor shade(0, 0, 0, 130);

QPointF onScreen(Position place, const View& view) {
    return QPointF(place.x - view.origin.x, place.y - view.origin.y) * view.zoom / view.pixelRatio;
}

/// A light line on a dark one shows on anything.
void paintLine(QPainter& painter, const Drawing::Line& line, const View& view) {
    using enum Drawing::Line::Style;
    if (line.points.empty()) return;
    const auto at = [&](size_t i) { return onScreen(line.points[i], view); };
    QPainterPath path(at(0));
    if (line.curved) {
        for (size_t i = 3; i < line.points.size(); i += 3) path.cubicTo(at(i - 2), at(i - 1), at(i));
    } else {
        for (size_t i = 1; i < line.points.size(); ++i) path.lineTo(at(i));
    }
    if (line.closed) path.closeSubpath();
    painter.strokePath(path, QPen(line.style == Faint ? QColor(0, 0, 0, 70) : shade, 2.6));
    const QColor colour = line.style == Chosen ? accent : QColor(255, 255, 255, line.style == Faint ? 170 : 255);
    painter.strokePath(path, QPen(colour, 1, line.style == Dashed ? Qt::DashLine : Qt::SolidLine));
}

void paintHandle(QPainter& painter, const Drawing::Handle& handle, const View& view) {
    using enum Drawing::Handle::Shape;
    const QPointF at = onScreen(handle.at, view);
    painter.setPen(QPen(QColor(20, 20, 20), 1));
    painter.setBrush(handle.chosen ? accent : QColor(Qt::white));
    if (handle.shape == Square) return painter.drawRect(QRectF(at.toPoint() - QPointF(3.5, 3.5), QSizeF(7, 7)));
    if (handle.shape == Dot) return painter.drawEllipse(at, 3.2, 3.2);
    if (handle.shape == Ring) {
        painter.setBrush(Qt::NoBrush);
        for (const QPen& pen : {QPen(shade, 4), QPen(accent, 2)}) {
            painter.setPen(pen);
            painter.drawEllipse(at, 7, 7);
        }
        return;
    }
    painter.setBrush(handle.shape == Plus ? QColor(40, 160, 70) : QColor(215, 60, 50));
    painter.drawEllipse(at, 7, 7);
    painter.setPen(QPen(Qt::white, 1.6));
    painter.drawLine(at - QPointF(3, 0), at + QPointF(3, 0));
    if (handle.shape == Plus) painter.drawLine(at - QPointF(0, 3), at + QPointF(0, 3));
}

} // namespace

Picture paintDrawing(const Drawing& drawing, const View& view) {
    WritablePicture pixels(Format{view.size, 4, Depth::U8});
    QImage image(pixels.samples<uchar>().data(), view.size.width, view.size.height,
                 QImage::Format_ARGB32_Premultiplied);
    image.fill(0);
    image.setDevicePixelRatio(view.pixelRatio);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Drawing::Line& line : drawing.lines) paintLine(painter, line, view);
    for (const Drawing::Handle& handle : drawing.handles) paintHandle(painter, handle, view);
    painter.end();
    return pixels;
}

} // namespace flyaway::gui
