// One call of the module, with nothing of Python in it, so that it can run while Python does.
#pragma once

#include <optional>

#include "flyaway/finder.hpp"
#include "flyaway/outputs.hpp"
#include "flyaway/preset.hpp"
#include "flyaway/workers.hpp"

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
};

/// Lends a thread on the chosen device that has its kernels loaded from earlier calls, or a new one.
std::shared_ptr<Workers> borrowWorker(const std::string& choice);

Picture run(Queue& first, const Call& call, Notices& notices);

} // namespace flyaway::python
