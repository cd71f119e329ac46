#include "cli/finder_options.hpp"

#include <cmath>

namespace flyaway::cli {
void ModelsOption::addTo(std::vector<Option>& options) {
    options.push_back(
        textOption("--models", "The models' folder [FLYAWAY_MODELS, or ~/.local/share/flyaway/models]", given, "DIR"));
}

} // namespace flyaway::cli
