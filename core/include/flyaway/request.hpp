#pragma once

#include <map>

#include "flyaway/export.hpp"

namespace flyaway {

/// What a batch is asked to do.
struct BatchRequest {
    /// Folders, with their subfolders, or single photos and projects.
    std::vector<std::filesystem::path> inputs;
    /// The folder of the guides and how to read them.
    GuideFile guides;
    std::filesystem::path outputFolder;
    std::vector<Output> outputs{Output::Cutout};
    std::string extension = ".png";
    /// {stem} is the photo's name without its extension, {ext} that extension, and {output} the output's name.
    std::string nameTemplate = "{stem}_{output}";
    /// For photos. A project keeps its own, apart from those named in `overrides`.
    Settings settings;
    std::vector<std::string> overrides;
    Photo backdrop;
    /// Every shardCount-th photo, counted from 1.
    int shard = 1;
    int shardCount = 1;
    /// Whether to replace files that Flyaway did not write, or wrote for other photos.
    bool force = false;
    /// 0 for half of the machine's memory.
    uint64_t memoryBytes = 0;
    /// What photos start from if there is no folder of guides.
    Source unguided = Source::PlainBackdrop;
    /// For the outputs that do not take `extension`.
    std::map<Output, std::string> extensions;
    /// The folder of the models that Source::Subject needs, if not modelsFolder().
    std::filesystem::path models;
};

struct BatchItem {
    std::string photo;
    /// The photo's path below its input folder, by which it is known.
    std::string name;
    /// Empty if it needs none.
    std::string guide;
    /// Why it cannot be done, if it cannot.
    std::string problem;
    /// The request's `force`, for this photo alone.
    bool force = false;
};

} // namespace flyaway
