#include "gui/loaded_programs.hpp"

#include "compute/opencl.hpp"

namespace flyaway::test {

size_t programsOn(const Device& device) {
    const std::scoped_lock lock(device.handles().listsMutex);
    return device.handles().programs.size();
}

} // namespace flyaway::test
