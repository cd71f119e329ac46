#include "gui/batch/thumbnails.hpp"

#include <QPainter>

#include "flyaway/fallback.hpp"
#include "flyaway/project.hpp"
#include "flyaway/resize.hpp"
#include "gui/qimage.hpp"

namespace flyaway::gui {

QImage readForScreen(Queue& queue, const std::filesystem::path& path, QSize bounds) {
    const Photo photo = openDocument(path).photo;
    QImage shown;
    std::vector<std::string> untold; // The status bar names the device that is in use.
    withFallback(queue, untold, [&](Queue& able) {
        Image image = able.upload(photo.pixels);
        if (bounds.isValid())
            image = resize(able, image, fitted(image.size(), {bounds.width(), bounds.height()}),
                           {.filter = Filter::Bilinear});
        shown = toQImage(able, image, photo.metadata);
    });
    shown.convertTo(QImage::Format_ARGB32_Premultiplied);
    return shown;
}

Thumbnails::Thumbnails(const Device& device, QSize size, qreal pixelRatio)
    : size_(size * pixelRatio), pixelRatio_(pixelRatio), workers_(device, 1) {}

QPixmap Thumbnails::of(const std::filesystem::path& path) {
    const QPixmap picture = bare(path);
    QPixmap frame(size_);
    frame.fill(Qt::transparent);
    QPainter painter(&frame);
    const QRect place(QPoint(size_.width() - picture.width(), size_.height() - picture.height()) / 2, picture.size());
    if (picture.hasAlphaChannel()) painter.fillRect(place, checkerboard(8));
    painter.drawPixmap(place, picture);
    painter.end();
    frame.setDevicePixelRatio(pixelRatio_);
    return frame;
}

QPixmap Thumbnails::bare(const std::filesystem::path& path) {
    const auto key = QByteArray::fromStdString(path.string());
    if (const QPixmap* cached = cache_[key]) return *cached;
    const auto isKey = [key](const auto& each) { return each.first == key; };
    if (std::ranges::any_of(wanted_, isKey)) return {};
    if (wanted_.size() >= 100) {
        wanted_.front().second.cancel();
        wanted_.pop_front();
    }
    const auto make = [this, key, path, isKey](Queue& queue) {
        QImage image;
        try {
            image = readForScreen(queue, path, size_);
            image.setDevicePixelRatio(pixelRatio_);
        } catch (const std::exception&) {
            // It stays blank. The batch itself says what is wrong with the file.
        }
        QMetaObject::invokeMethod(this, [this, key, isKey, image] {
            if (wanted_.remove_if(isKey) > 0)
                cache_.insert(key, new QPixmap(QPixmap::fromImage(image)), size_.width() * size_.height());
            emit ready();
        });
    };
    wanted_.emplace_back(key, workers_.submit(make));
    return {};
}

void Thumbnails::forget(const std::filesystem::path& path) {
    cache_.remove(QByteArray::fromStdString(path.string()));
    emit ready();
}

} // namespace flyaway::gui
