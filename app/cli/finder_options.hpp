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
};

} // namespace flyaway::cli
