#pragma once

#include "flyaway/device.hpp"

namespace flyaway {

enum class Profile {
    Processor,
    IntegratedGpu,
    DiscreteGpu,
    /// A discrete GPU's, with fixed prices, so that any device makes the calls that a fast GPU would get.
    PosingAsGpu
};

Tuning tuningFor(Profile profile, const DeviceInfo& device);

} // namespace flyaway
