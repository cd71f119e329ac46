#pragma once

#include <string_view>

#include "flyaway/queue.hpp"

namespace flyaway {

/// Whether the disk cache has an entry for a file of kernels/.
bool isCompiled(const Device& device, std::string_view file);

/// Puts one there, for any process to load.
void compile(Queue& queue, std::string_view file);

} // namespace flyaway
