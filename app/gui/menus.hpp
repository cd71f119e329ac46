#pragma once

#include "gui/document/opener.hpp"

class QAction;

namespace flyaway::gui {

class MainWindow;

/// Adds the menus File and Edit to a window, which owns it.
class Menus : public QObject {
    Q_OBJECT

public:
    Menus(MainWindow& window, Workspace& space);

private:
    void addFileMenu();
    void addEditMenu();
    void enableActions();
    /// Makes the derived trimap the painted one.
    void adoptTrimap();

    MainWindow& window_;
    Workspace& space_;
    Opener& opener_;
    Saver& saver_;
    QList<QAction*> forDocuments_;
    QAction* invertMask_ = nullptr;
};

} // namespace flyaway::gui
