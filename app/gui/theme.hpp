#pragma once

#include <QColor>
#include <QIcon>

namespace flyaway::gui {

/// Neutral greys, which leave the judging of colour to the photo.
void applyTheme();

/// One of the built-in line icons, drawn afresh at any size and pixel ratio.
QIcon icon(const QString& name, const QColor& colour = QColor(214, 214, 214));

} // namespace flyaway::gui
