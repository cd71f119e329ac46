#pragma once

#include "gui/document/origin.hpp"

namespace flyaway::gui {

/// The photos and projects among files and in folders, in the order of their names. Each has the guide that lies beside
/// it, as in a batch. No picture is read.
std::vector<Origin> findPhotos(const std::vector<std::filesystem::path>& paths, Progress& progress, Notices& notices);

} // namespace flyaway::gui
