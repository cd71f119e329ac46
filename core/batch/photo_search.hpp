#pragma once

#include "batch/pairing.hpp"

namespace flyaway {

/// The pictures and projects that a batch would find in files and folders, with earlier batches' results marked.
std::vector<FoundFile> findPictures(const std::vector<std::filesystem::path>& inputs, Progress& progress);

} // namespace flyaway
