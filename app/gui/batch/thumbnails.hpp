#pragma once

#include <QCache>
#include <QObject>
#include <QPixmap>
#include <list>

#include "flyaway/workers.hpp"

namespace flyaway::gui {

/// Small pictures of files, made in the background when a view first asks for them.
class Thumbnails : public QObject {
    Q_OBJECT

public:
    Thumbnails(const Device& device, QSize size, qreal pixelRatio);

    /// Blank until ready() has been emitted for it.
    QPixmap of(const std::string& path);
    void forget(const std::string& path);

signals:
    void ready();

private:
    QPixmap framed(const QImage& image) const;

    QSize size_;
    qreal pixelRatio_;
    QCache<QByteArray, QPixmap> cache_{600};
    QPixmap blank_;
    /// The oldest first. Rows that were scrolled past long ago are dropped.
    std::list<std::pair<QByteArray, Job>> wanted_;
    Workers workers_;
};

} // namespace flyaway::gui
