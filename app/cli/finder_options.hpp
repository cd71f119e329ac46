// The options of commands that find subjects.
#pragma once

#include "cli/command.hpp"
#include "flyaway/models.hpp"
#include "flyaway/source.hpp"

namespace flyaway::cli {

struct ModelsOption {
    std::filesystem::path given;

    void addTo(std::vector<Option>& options);
    std::filesystem::path folder() const { return given.empty() ? modelsFolder() : given; }
    /// If the models are missing, the Error has the command that gets them.
    Finder open(const Prompt& prompt = {}) const;
};

/// Adds --box, --point and --not-point.
void addPromptOptions(std::vector<Option>& options, Prompt& prompt);

/// A prompt stands for the source that finds subjects. Throws a UsageError if it cannot go with the other guides.
void choosePromptedSource(const Prompt& prompt, const GuideFile& guide, std::optional<Source>& unguided);

} // namespace flyaway::cli
