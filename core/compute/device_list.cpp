// Finds the devices, and ranks them.
#include <vips/vips.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "base/platform.hpp"
#include "compute/opencl.hpp"
#include "compute/tuning.hpp"

namespace flyaway {
namespace {

void configurePocl() {
    // Otherwise each kernel is compiled again at its first launch, which stalls every queue.
    platform::setDefaultEnvironment("POCL_WORK_GROUP_SPECIALIZATION", "0");
    // It would start a thread for each of the machine's cores, also those that this process may not use.
    platform::setDefaultEnvironment("POCL_MAX_PTHREAD_COUNT", std::to_string(threadCount()).c_str());
    // PoCL finds no device when its own folder cannot be written.
    platform::setDefaultEnvironment("POCL_CACHE_DIR", (platform::cacheFolder() / "pocl").string().c_str());
}

DeviceInfo describe(const cl::Platform& platform, const cl::Device& device) {
    const bool isCpu = device.getInfo<CL_DEVICE_TYPE>() == CL_DEVICE_TYPE_CPU;
    const auto width = static_cast<int>(device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>());
    DeviceInfo info{.name = device.getInfo<CL_DEVICE_NAME>(),
                    .platform = platform.getInfo<CL_PLATFORM_NAME>(),
                    .driver = device.getInfo<CL_DRIVER_VERSION>(),
                    .isCpu = isCpu,
                    .hasOwnMemory = !isCpu,
                    .computeUnits = static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()),
                    .lanes = isCpu && width >= 4 ? std::min(width, 16) : 1,
                    .memoryBytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
                    .largestBufferBytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
                    .offersGlSharing = device.getInfo<CL_DEVICE_EXTENSIONS>().contains("cl_khr_gl_sharing"),
                    .largestGroup = static_cast<int>(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>()),
                    .localMemoryBytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>()};
    const bool integrated = device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() != 0;
    info.tuning = tuningFor(isCpu        ? Profile::Processor
                            : integrated ? Profile::IntegratedGpu
                                         : Profile::DiscreteGpu,
                            info);
    return info;
}

/// The kernels are OpenCL C 1.2. A device's version reads "OpenCL 1.1 Mesa 22.3.6".
bool canCompileKernels(const cl::Device& device) {
    const std::string version = device.getInfo<CL_DEVICE_VERSION>();
    return device.getInfo<CL_DEVICE_AVAILABLE>() != 0 && device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() != 0 &&
           !version.starts_with("OpenCL 1.0") && !version.starts_with("OpenCL 1.1");
}

enum class Kind { Other, Processor, IntegratedGpu, DiscreteGpu };

/// Higher is better. Compute units say nothing across makers of GPUs, where more memory goes with a larger chip.
std::pair<Kind, uint64_t> rankOf(const FoundDevice& found) {
    if (found.info.isCpu) return {Kind::Processor, found.info.computeUnits};
    if ((found.device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) == 0) return {Kind::Other, 0};
    const bool integrated = found.device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() != 0;
    return {integrated ? Kind::IntegratedGpu : Kind::DiscreteGpu, found.info.memoryBytes};
}

} // namespace

void prepareDrivers() {
    static std::once_flag configured;
    std::call_once(configured, [] {
        configurePocl();
        // PoCL and libvips would add these as they start, which crashes a thread that is reading the environment.
        platform::setDefaultEnvironment("HWLOC_PLUGINS_PATH", "");
        vips_guess_prefix("flyaway", "VIPSHOME");
    });
}

std::vector<FoundDevice> findDevices() {
    prepareDrivers();
    std::vector<cl::Platform> platforms;
    cl_uint platformCount = 0;
    // The loader reports a machine without drivers as an error.
    if (clGetPlatformIDs(0, nullptr, &platformCount) == CL_SUCCESS) cl::Platform::get(&platforms);
    std::vector<FoundDevice> found;
    std::string unusable;
    for (const auto& platform : platforms) {
        std::vector<cl::Device> devices;
        try {
            platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
        } catch (const cl::Error&) {
            continue; // One broken driver must not hide the others.
        }
        for (const auto& device : devices) {
            if (canCompileKernels(device)) {
                found.push_back({device, describe(platform, device)});
            } else {
                unusable += " " + device.getInfo<CL_DEVICE_NAME>() + " cannot compile OpenCL C 1.2.";
            }
        }
    }
    if (found.empty()) {
        throw Error("No OpenCL device was found." + unusable +
                    " Install PoCL to run on the processor (on Debian and Ubuntu: sudo apt install pocl-opencl-icd), "
                    "or the OpenCL driver of your graphics card.");
    }
    std::ranges::stable_sort(found, std::greater{}, rankOf);
    return found;
}

std::vector<DeviceInfo> listDevices() {
    std::vector<DeviceInfo> devices;
    for (const auto& found : withOpenCl(findDevices)) devices.push_back(found.info);
    return devices;
}

} // namespace flyaway
