#pragma once

#include <QToolBar>

#include "gui/canvas/canvas.hpp"

class QActionGroup;
class QMenu;

namespace flyaway::gui {

// What the bars share.
void fix(QToolBar& bar, const char* name, const QString& title);
/// Returns the action that shows and hides the field with its label.
QAction* addField(QToolBar& bar, const QString& label, QWidget* field);
QAction* addChoice(QActionGroup& group, const QString& name, const QKeySequence& key);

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
