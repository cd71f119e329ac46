#pragma once

#include <QToolBar>

#include "gui/tools/tool.hpp"

class QActionGroup;
class QMenu;

namespace flyaway::gui {

class Canvas;

/// The tools, down the left side. A family shares a button, which lists them when it is clicked again or held.
class ToolBox : public QToolBar {
    Q_OBJECT

public:
    ToolBox(Workspace& space, Canvas& canvas);

    const Tools& all() const { return tools_; }
    const Tool& current() const { return *current_; }
    /// Makes the tool with this id the current one, and returns it.
    Tool& choose(const QString& id);
    /// Adds the tools and their shortcuts to a menu.
    void fill(QMenu& menu);

signals:
    void chosen();

private:
    void addFamily(const QList<QAction*>& members);

    Tools tools_;
    Tool* current_ = nullptr;
    QActionGroup* actions_;
};

} // namespace flyaway::gui
