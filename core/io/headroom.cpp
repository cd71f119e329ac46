#include "io/headroom.hpp"

#include <algorithm>
#include <array>

#include "base/parallel.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "flyaway/error.hpp"

namespace flyaway {

void checkHeadroom(size_t workingBytes) {
    // A thread's stack and buffers. Pages that are never touched cost nothing.
    const size_t forThreads = 16 * static_cast<size_t>(threadCount());
    platform::checkRoomFor((workingBytes >> 20U) + forThreads);
}

bool isLackOfMemory(const std::exception& failure) {
    if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr) return true;
    if (dynamic_cast<const Error*>(&failure) != nullptr) return false;
    const auto isSaid = [text = folded(failure.what())](const char* words) { return text.contains(words); };
    // The last is how the system refuses a thread its stack.
    return std::ranges::any_of(
        std::array{"out of memory", "insufficient memory", "not enough memory", "bad_alloc", "memory allocation",
                   "cannot allocate", "no space for", "resource temporarily unavailable"},
        isSaid);
}

} // namespace flyaway
