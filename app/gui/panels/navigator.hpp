#pragma once

#include <QWidget>

namespace flyaway::gui {

class Canvas;
class Workspace;

/// The zoom, and while some of the photo is out of sight, a map of it whose frame can be dragged.
class Navigator : public QWidget {
    Q_OBJECT

public:
    Navigator(Workspace& space, Canvas& canvas);
};

} // namespace flyaway::gui
