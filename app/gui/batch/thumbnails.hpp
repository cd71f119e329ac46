#pragma once

#include <QBrush>
#include <QCache>
#include <QObject>
#include <QPixmap>
#include <list>

#include "flyaway/workers.hpp"

namespace flyaway::gui {

/// A picture file, or a project's photo, in premultiplied sRGB. With `bounds`, it is fitted within them.
QImage readForScreen(Queue& queue, const std::filesystem::path& path, QSize bounds = {});

/// Small pictures of files, made in the background when a view first asks for them.
class Thumbnails : public QObject {
    Q_OBJECT

public:
    Thumbnails(const Device& device, QSize size, qreal pixelRatio);

    /// In the picture's own shape, with its transparency. Null until ready() has been emitted for it.
    QPixmap bare(const std::filesystem::path& path);
    /// The same on a checkerboard, in the middle of the full size.
    QPixmap of(const std::filesystem::path& path);
    void forget(const std::filesystem::path& path);

signals:
    void ready();

private:
    QSize size_;
    qreal pixelRatio_;
    /// Costs are in pixels, and there is room for several screens.
    QCache<QByteArray, QPixmap> cache_{40'000'000};
    /// The oldest first. Rows that were scrolled past long ago are dropped.
    std::list<std::pair<QByteArray, Job>> wanted_;
    Workers workers_;
};

} // namespace flyaway::gui
