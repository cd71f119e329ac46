#pragma once

#include <QToolBar>

#include "gui/canvas/canvas.hpp"

class QActionGroup;
class QMenu;

namespace flyaway::gui {

/// The tools, down the left side.
class ToolBox : public QToolBar {
    Q_OBJECT

public:
    explicit ToolBox(Canvas& canvas);

    const std::vector<std::unique_ptr<Tool>>& all() const { return tools_; }
    const Tool& current() const { return *current_; }
    /// Adds the tools and their shortcuts to a menu.
    void fill(QMenu& menu);

signals:
    void chosen();

private:
    Canvas& canvas_;
    std::vector<std::unique_ptr<Tool>> tools_;
    Tool* current_ = nullptr;
    QActionGroup* actions_;
};

/// What the trimap starts from, and the options of the current tool.
class OptionsBar : public QToolBar {
    Q_OBJECT

public:
    OptionsBar(Workspace& space, Canvas& canvas, const ToolBox& tools);

private:
    void addToolField(const ToolField& field, Canvas& canvas, const ToolBox& tools);
};

/// What the canvas shows.
class ViewBar : public QToolBar {
    Q_OBJECT

public:
    explicit ViewBar(Canvas& canvas);

    /// Adds the views, the zoom and their shortcuts to a menu.
    void fill(QMenu& menu);

private:
    Canvas& canvas_;
    QActionGroup* modes_;
};

} // namespace flyaway::gui
