#pragma once

#include <functional>

#include "flyaway/progress.hpp"

namespace flyaway {

/// The number of cores that this process may use.
int threadCount();

/// Calls work(index) for each index below `count`, on all cores.
/// It stops early, and throws, when the job is cancelled or a call throws.
void parallelFor(Progress& progress, int count, const std::function<void(int index)>& work);

} // namespace flyaway
