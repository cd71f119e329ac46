#pragma once

#include <span>
#include <string_view>

#include "flyaway/queue.hpp"

namespace flyaway {

/// Whether the disk cache has an entry for a file of kernels/.
bool isCompiled(const Device& device, std::string_view file);

/// PoCL compiles one program at a time in each process, so only further processes make that faster.
bool compilesOneAtATime(const Device& device);

/// Loads programs, and compiles those that the disk cache lacks. Processes that do so at once share the work.
void loadPrograms(Queue& queue, std::span<const std::string_view> files);

} // namespace flyaway
