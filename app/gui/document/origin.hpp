#pragma once

#include "batch/journal.hpp"

namespace flyaway::gui {

/// Where a document came from.
struct Origin {
    /// The photo's or the project's file, if it has one.
    std::filesystem::path file;
    bool isProject = false;
    std::vector<GuideFile> guides;
    std::shared_ptr<Journal> journal;
    JournalEntry entry;

    /// Whether the work has no file of its own to be saved in, and its photo can be opened again.
    bool isPhotoFile() const { return !file.empty() && !isProject && !journal; }
};

} // namespace flyaway::gui
