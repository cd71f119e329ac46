// What the window needs of the window system beyond Qt.
#pragma once

#include <cstdint>
#include <vector>

namespace flyaway::gui {

/// Call it before QApplication is made.
void prepareOpenGl();

/// The OpenCL context properties that name Qt's global share context, on GLX or EGL. Empty if there is none.
std::vector<intptr_t> glShareProperties();

/// Has Qt show the desktop's own file dialogs through the portal, where one serves this desktop and the user has chosen
/// no theme. Qt finds GTK's by itself. Call it before the application is made.
void preferDesktopDialogs();

/// Each photo with unsaved work keeps a file or two open, and the usual limit is 1,024.
void allowManyOpenFiles();

} // namespace flyaway::gui
