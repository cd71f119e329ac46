// Selecting with the subject finder.
#pragma once

#include "gui/tools/tool.hpp"

namespace flyaway::gui {

/// The main subject of the shown photo. It first offers the models if they are missing, and returns false without them.
bool selectMainSubject(Workspace& space);

/// Selects the object in a box or a lasso, if the models are there and the photo has no other guide. Otherwise it does
/// nothing and returns false.
bool selectEnclosed(Workspace& space, const std::vector<Position>& outline, bool isBox, const QString& stepName);

} // namespace flyaway::gui
