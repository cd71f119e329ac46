#include "gui/tools/tool.hpp"

#include <cmath>

#include "gui/document/workspace.hpp"

namespace flyaway::gui {

bool Pointer::touches(Position place) const {
    return std::hypot(place.x - at.x, place.y - at.y) <= reach();
}

Editor& Tool::editor() const {
    return space_.editor();
}

} // namespace flyaway::gui
