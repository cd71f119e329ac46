#pragma once

#include <QToolBar>

#include "gui/tools/tool_box.hpp"

namespace flyaway::gui {

/// What the trimap starts from, and the options of the current tool.
class OptionsBar : public QToolBar {
    Q_OBJECT

public:
    OptionsBar(Workspace& space, const ToolBox& tools);

private:
    void addSources(Workspace& space);
    void addToolField(Tool& tool, const ToolField& field, const ToolBox& tools);
};

} // namespace flyaway::gui
