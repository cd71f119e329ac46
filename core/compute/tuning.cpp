#include "compute/tuning.hpp"

#include <algorithm>

namespace flyaway {

Tuning tuningFor(Profile profile, const DeviceInfo& device) {
    if (profile == Profile::Processor) {
        return {.groupItems = 16,
                .stripScale = std::max(device.computeUnits / 4, 1),
                .cores = static_cast<float>(device.computeUnits)};
    }
    const bool integrated = profile == Profile::IntegratedGpu;
    // A processor's band takes up to 200 MB, and a GPU's gets a tenth of its memory.
    const auto bands = static_cast<int>(std::min(device.memoryBytes >> 31U, device.largestBufferBytes >> 28U));
    const int bandScale = std::clamp(bands, 1, integrated ? 2 : 8);
    // Oclgrind finds a kernel that overruns a buffer only if the buffer is no larger than was asked for.
    const bool simulated = device.platform == "Oclgrind";
    return {.groupItems = device.lanes > 1 ? 16 : 64,
            .usesLocalMemory = true,
            .bandScale = bandScale,
            .stripScale = std::min(16 * bandScale, integrated ? 8 : 32),
            // An H100 ran a cut-out's kernels about 50 times as fast as one core.
            .cores = integrated ? 8.F : 50.F,
            .measuresSlices = profile != Profile::PosingAsGpu && !simulated,
            .spareBytes = simulated ? 0 : device.memoryBytes / (integrated ? 8 : 4),
            // An integrated GPU copies straight from the host's pages.
            .stagingBytes = integrated ? 0 : std::min<size_t>(size_t{64} << 20U, device.largestBufferBytes / 4)};
}

} // namespace flyaway
