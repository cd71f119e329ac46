#pragma once

#include <QString>

#include "flyaway/device.hpp"

class QWidget;

namespace flyaway::gui {

/// Opens a page of the built-in manual, such as "guide.md".
void showManual(QWidget* parent, const QString& page);

void showAbout(QWidget* parent, const Device& device);

/// The device's name, and how its frames reach the screen.
QString describe(const Device& device);

} // namespace flyaway::gui
