// What the window needs of the window system beyond Qt.
#pragma once

#include <cstdint>
#include <vector>

namespace flyaway::gui {

/// Call it before QApplication is made.
void prepareOpenGl();

/// The OpenCL context properties that name Qt's global share context, on GLX or EGL. Empty if there is none.
std::vector<intptr_t> glShareProperties();

} // namespace flyaway::gui
