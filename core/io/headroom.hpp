// Short of memory, GLib and libjxl end the program, and other libraries blame the file.
#pragma once

#include <cstddef>
#include <exception>

namespace flyaway {

/// Throws std::bad_alloc unless a library could have `workingBytes`, beside its threads and small allocations.
void checkHeadroom(size_t workingBytes);

/// Whether a failure, of ours or of a library, came from a lack of memory.
bool isLackOfMemory(const std::exception& failure);

} // namespace flyaway
