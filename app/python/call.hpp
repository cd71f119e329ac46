// One call of the module, with nothing of Python in it, so that it can run while Python does.
#pragma once

#include <optional>

#include "flyaway/finder.hpp"
#include "flyaway/outputs.hpp"
#include "flyaway/preset.hpp"

namespace flyaway::python {

/// A photo without pixels stands for the file at its path.
struct Call {
    Output output = Output::Alpha;
    Photo photo;
    /// If there is none, the photo is a project.
    std::optional<Source> source;
    Photo guide;
    GuideFile guideFile;
    Prompt prompt;
    std::filesystem::path models;
    Photo backdrop;
    std::filesystem::path preset;
    Preset settings;
    std::string device;
};

/// Any thread may call it.
Picture run(const Call& call, const std::stop_token& stop, Notices& notices);

} // namespace flyaway::python
