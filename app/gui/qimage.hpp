// Between our pictures and Qt's.
#pragma once

#include <QBrush>
#include <QImage>

#include "flyaway/photo.hpp"
#include "flyaway/queue.hpp"

namespace flyaway::gui {

/// 8-bit sRGB with straight alpha, as the screen and the clipboard take it, and exactly as an export would hold it.
QImage toQImage(Queue& queue, const Image& image, const Metadata& metadata);

/// The same, made smaller if it does not fit within `bounds`.
QImage toThumbnail(Queue& queue, const Image& image, const Metadata& metadata, Size bounds);
/// What transparency is shown on.
QBrush checkerboard(int square);

Picture toPicture(const QImage& image);

} // namespace flyaway::gui
