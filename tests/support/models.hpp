// For tests that need the published models, which are optional.
#pragma once

#include <gtest/gtest.h>

#include "flyaway/models.hpp"

namespace flyaway::test {

/// What modelsFolder() was when the tests started.
inline const std::filesystem::path realModels = modelsFolder();

/// One for all tests, so that the weights are read once.
inline const Finder& realFinder() {
    static const auto* finder = new Finder(openFinder(realModels)); // It must not outlive the device.
    return *finder;
}

} // namespace flyaway::test

#define SKIP_WITHOUT_MODELS()                           \
    if (!flyaway::hasModels(flyaway::test::realModels)) \
    GTEST_SKIP() << "It needs the models: run `flyaway-cli models download`, or set FLYAWAY_MODELS."
