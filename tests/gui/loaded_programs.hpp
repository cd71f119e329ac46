#pragma once

#include "flyaway/device.hpp"

namespace flyaway::test {

size_t programsOn(const Device& device);

} // namespace flyaway::test
