// On a first start, a second process compiles the later programs while the editor compiles the earlier ones.
// A second thread would not help, because PoCL compiles one program at a time.
#pragma once

#include "flyaway/device.hpp"

namespace flyaway {

bool needsWarmUp(const Device& device);
void warmUp(const Device& device);

} // namespace flyaway
