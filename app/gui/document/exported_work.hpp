// An export is not a save, so the paint and the settings behind it are kept, and offered when its photo is opened
// again. A photo is known by its content, wherever it has moved, and is not itself kept.
#pragma once

#include "flyaway/document.hpp"

namespace flyaway::gui {

constexpr uint64_t exportedWorkBytes = uint64_t{500} * 1000 * 1000;

/// Replaces what was kept for that photo. Past `mostBytes` in all, the work that was used longest ago goes.
void keepExportedWork(const Document& document, uint64_t mostBytes = exportedWorkBytes);

bool hasExportedWork(const Photo& photo);
Document readExportedWork(const Photo& photo);

} // namespace flyaway::gui
