#pragma once

#include "selection/sources.hpp"

namespace flyaway {

/// A source that finds the subject by itself looks for a screen too. The others list the switch, and wait for it.
inline bool looksForScreen(const Settings& settings) {
    return settings.repair.findScreen || !kindOf(settings.trimap.source).uses("find-screen");
}

} // namespace flyaway
