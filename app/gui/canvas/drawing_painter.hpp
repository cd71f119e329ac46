#pragma once

#include "editing/view.hpp"
#include "gui/tools/drawing.hpp"

namespace flyaway::gui {

/// A drawing's lines and handles as the view shows them, in the format of editing/overlay.hpp.
Picture paintDrawing(const Drawing& drawing, const View& view);

} // namespace flyaway::gui
