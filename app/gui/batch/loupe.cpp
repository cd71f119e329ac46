#include "gui/batch/loupe.hpp"

#include <QMouseEvent>
#include <QPainter>

#include "gui/batch/thumbnails.hpp"

namespace flyaway::gui {
namespace {

/// The first place that differs clearly from the corner, which is where hair is. The middle if the ground is not plain.
QPointF topOfSubject(const QImage& picture) {
    const QRgb corner = picture.pixel(0, 0);
    const auto differs = [corner](QRgb pixel) {
        return std::abs(qAlpha(pixel) - qAlpha(corner)) + std::abs(qRed(pixel) - qRed(corner)) +
                   std::abs(qGreen(pixel) - qGreen(corner)) + std::abs(qBlue(pixel) - qBlue(corner)) >
               100;
    };
    for (int y = 0; y < picture.height(); y += 4) {
        const std::span row(reinterpret_cast<const QRgb*>(picture.constScanLine(y)), picture.width());
        const auto found = std::ranges::find_if(row, differs);
        if (found == row.end()) continue;
        if (y == 0) break;
        return {static_cast<double>(found - row.begin()) / picture.width(), static_cast<double>(y) / picture.height()};
    }
    return {0.5, 0.5};
}

} // namespace

Loupe::Loupe(const Device& device) : worker_(device, 1) {
    setAccessibleName(tr("Loupe"));
    setCursor(Qt::OpenHandCursor);
    setMinimumSize(200, 200);
}

void Loupe::showFile(const std::filesystem::path& path) {
    if (std::exchange(path_, path) != path) aim_.reset();
    picture_ = {};
    message_ = tr("Opening…");
    reading_.cancel();
    reading_ = worker_.submit([this, path, number = ++latest_](Queue& queue) {
        QImage picture;
        QString problem;
        try {
            picture = readForScreen(queue, path);
        } catch (const std::exception& failure) {
            problem = QString::fromStdString(messageOf(failure));
        }
        const QPointF top = picture.isNull() ? QPointF() : topOfSubject(picture);
        QMetaObject::invokeMethod(this, [=, this] {
            if (number != latest_) return;
            picture_ = picture;
            message_ = problem;
            aimAt(aim_.value_or(top));
        });
    });
    update();
    emit moved();
}

void Loupe::setBackground(const QBrush& background) {
    background_ = background;
    update();
}

void Loupe::aimAt(QPointF place) {
    aim_ = place;
    update();
    emit moved();
}

QRect Loupe::shownPixels() const {
    const QSize room = size() * devicePixelRatio();
    const auto startOf = [](double share, int length, int span) {
        return span >= length ? (length - span) / 2 : std::clamp(qRound(share * length - span / 2.0), 0, length - span);
    };
    const QPointF aim = aim_.value_or(QPointF());
    return {
        QPoint(startOf(aim.x(), picture_.width(), room.width()), startOf(aim.y(), picture_.height(), room.height())),
        room};
}

QRectF Loupe::shownPart() const {
    if (picture_.isNull()) return {};
    return QTransform::fromScale(1.0 / picture_.width(), 1.0 / picture_.height())
        .mapRect(QRectF(shownPixels() & picture_.rect()));
}

void Loupe::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (picture_.isNull()) {
        painter.setPen(palette().placeholderText().color());
        painter.drawText(rect().adjusted(12, 12, -12, -12), Qt::AlignCenter | Qt::TextWordWrap, message_);
        return;
    }
    painter.scale(1 / devicePixelRatio(), 1 / devicePixelRatio());
    const QRect part = shownPixels() & picture_.rect();
    const QRect place = part.translated(-shownPixels().topLeft());
    painter.fillRect(place, background_);
    painter.drawImage(place, picture_, part);
}

void Loupe::resizeEvent(QResizeEvent* /*event*/) {
    emit moved();
}

void Loupe::mousePressEvent(QMouseEvent* event) {
    grip_ = event->position();
    if (!picture_.isNull()) aim_ = shownPart().center();
}

void Loupe::mouseMoveEvent(QMouseEvent* event) {
    const QPointF by = (std::exchange(grip_, event->position()) - event->position()) * devicePixelRatio();
    if (!picture_.isNull()) aimAt(*aim_ + QPointF(by.x() / picture_.width(), by.y() / picture_.height()));
}

} // namespace flyaway::gui
