#pragma once

#include <cstddef>
#include <cstdint>

namespace flyaway::test {

/// What this program has asked of the OpenCL driver. Its own functions of the same names stand before the driver's.
struct DriverCalls {
    int buffersMade = 0;
    int launches = 0;
    int waits = 0;
    int transfers = 0;
    /// In buffers that were made since the counts were reset, and have not been released.
    uint64_t heldBytes = 0;
    uint64_t peakBytes = 0;

    /// If not 0, what devices say they have. Their largest buffer is a quarter of it.
    uint64_t statedBytes = 0;
    /// If not 0, launches fail while more is held, as on a card that other programs have filled.
    uint64_t freeBytes = 0;
};

/// Starts the counts again. They are for tests of one thread.
DriverCalls& countDriverCalls();

} // namespace flyaway::test
