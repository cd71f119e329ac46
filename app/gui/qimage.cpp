#include "gui/qimage.hpp"

#include "flyaway/convert.hpp"
#include "flyaway/export.hpp"
#include "flyaway/resize.hpp"

namespace flyaway::gui {

QImage toQImage(Queue& queue, const Image& image, const Metadata& metadata) {
    Notices untold;
    const Photo srgb =
        deliver(queue, "screen.png", image, metadata, {.depth = ExportDepth::Eight, .toSrgb = true}, untold);
    const Picture pixels = queue.download(convert(queue, queue.upload(srgb.pixels), 4, Depth::U8));
    const auto [width, height] = pixels.size();
    return QImage(pixels.samples<uint8_t>().data(), width, height, QImage::Format_RGBA8888).copy();
}

QImage toThumbnail(Queue& queue, const Image& image, const Metadata& metadata, Size bounds) {
    if (image.size().width <= bounds.width && image.size().height <= bounds.height)
        return toQImage(queue, image, metadata);
    return toQImage(queue, resize(queue, image, fitted(image.size(), bounds), {.filter = Filter::Bilinear}), metadata);
}

QBrush checkerboard(int square) {
    QImage tile(2, 2, QImage::Format_RGB32);
    tile.fill(QColor(90, 90, 90));
    for (const int i : {0, 1}) tile.setPixelColor(i, i, QColor(110, 110, 110));
    return tile.scaled(2 * square, 2 * square);
}

Picture toPicture(const QImage& image) {
    const bool deep = image.depth() > 32;
    const QImage plain = image.convertToFormat(deep                      ? QImage::Format_RGBA64
                                               : image.hasAlphaChannel() ? QImage::Format_RGBA8888
                                                                         : QImage::Format_RGB888);
    const Format format{
        {plain.width(), plain.height()}, plain.hasAlphaChannel() ? 4 : 3, deep ? Depth::U16 : Depth::U8};
    return Picture::viewing(format, plain.constBits(), plain.bytesPerLine(), std::make_shared<QImage>(plain));
}

} // namespace flyaway::gui
