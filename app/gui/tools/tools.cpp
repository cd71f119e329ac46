#include "gui/tools/tool.hpp"

namespace flyaway::gui {

// Each is in the file of its name.
void addSelectTool(Tools& tools, Workspace& space);
void addLabelTools(Tools& tools, Workspace& space);
void addEnclosures(Tools& tools, Workspace& space);
void addPen(Tools& tools, Workspace& space);
void addTouchUpBrushes(Tools& tools, Workspace& space);
void addColourBrush(Tools& tools, Workspace& space);
void addMoveTool(Tools& tools, Workspace& space);

Tools makeTools(Workspace& space) {
    Tools tools;
    addSelectTool(tools, space);
    addLabelTools(tools, space);
    addEnclosures(tools, space);
    addPen(tools, space);
    addTouchUpBrushes(tools, space);
    addColourBrush(tools, space);
    addMoveTool(tools, space);
    return tools;
}

} // namespace flyaway::gui
