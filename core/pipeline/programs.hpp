#pragma once

#include <string_view>
#include <vector>

#include "flyaway/settings.hpp"

namespace flyaway {

/// Files of kernels/, with those first that take longest to compile. They are for getting ready ahead of the work,
/// which loads whatever else it comes to need.
struct ProgramNeeds {
    std::vector<std::string_view> certain;
    /// For large photos and wide bands.
    std::vector<std::string_view> likely;
};

/// What a matte is made with, and if asked its clean colours.
ProgramNeeds programsFor(Source source, Quality quality, bool colours);

} // namespace flyaway
