#include "gui/batch/thumbnails.hpp"

#include <QPainter>

#include "flyaway/fallback.hpp"
#include "flyaway/project.hpp"
#include "flyaway/resize.hpp"
#include "gui/qimage.hpp"

namespace flyaway::gui {
namespace {

QImage readSmall(Queue& queue, const std::string& path, Size bounds) {
    const Photo photo = openDocument(path).photo;
    const Image small =
        resize(queue, queue.upload(photo.pixels), fitted(photo.pixels.size(), bounds), {.filter = Filter::Bilinear});
    return toQImage(queue, small, photo.metadata);
}

} // namespace

Thumbnails::Thumbnails(const Device& device, QSize size, qreal pixelRatio)
    : size_(size * pixelRatio), pixelRatio_(pixelRatio), blank_(framed({})), workers_(device, 1) {}

QPixmap Thumbnails::framed(const QImage& image) const {
    QPixmap frame(size_);
    frame.fill(Qt::transparent);
    QPainter painter(&frame);
    const QRect place(QPoint(size_.width() - image.width(), size_.height() - image.height()) / 2, image.size());
    constexpr int square = 8;
    for (int y = 0; y < place.height(); y += square) {
        for (int x = 0; x < place.width(); x += square) {
            painter.fillRect(QRect(x, y, square, square).translated(place.topLeft()) & place,
                             (x + y) % (2 * square) == 0 ? QColor(110, 110, 110) : QColor(90, 90, 90));
        }
    }
    painter.drawImage(place.topLeft(), image);
    painter.end();
    frame.setDevicePixelRatio(pixelRatio_);
    return frame;
}

QPixmap Thumbnails::of(const std::string& path) {
    const auto key = QByteArray::fromStdString(path);
    if (const QPixmap* cached = cache_[key]) return *cached;
    const auto isKey = [key](const auto& each) { return each.first == key; };
    if (std::ranges::any_of(wanted_, isKey)) return blank_;
    if (wanted_.size() >= 100) {
        wanted_.front().second.cancel();
        wanted_.pop_front();
    }
    const auto make = [this, key, path, isKey](Queue& queue) {
        QImage image;
        try {
            std::vector<std::string> untold; // The status bar names the device that is in use.
            withFallback(queue, untold, [&](Queue& able) {
                image = readSmall(able, path, {size_.width(), size_.height()});
            });
        } catch (const std::exception&) {
            // It stays blank. The batch itself says what is wrong with the file.
        }
        QMetaObject::invokeMethod(this, [this, key, isKey, image] {
            if (wanted_.remove_if(isKey) > 0) cache_.insert(key, new QPixmap(framed(image)));
            emit ready();
        });
    };
    wanted_.emplace_back(key, workers_.submit(make));
    return blank_;
}

void Thumbnails::forget(const std::string& path) {
    cache_.remove(QByteArray::fromStdString(path));
    emit ready();
}

} // namespace flyaway::gui
