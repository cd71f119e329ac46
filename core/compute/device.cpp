#include "compute/device.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "base/parallel.hpp"
#include "base/platform.hpp"
#include "compute/opencl.hpp"

namespace flyaway {
namespace {

struct Candidate {
    cl::Device device;
    DeviceInfo info;
};

void configurePocl() {
    // Otherwise each kernel is compiled again at its first launch, which stalls every queue.
    platform::setDefaultEnvironment("POCL_WORK_GROUP_SPECIALIZATION", "0");
    // It would start a thread for each of the machine's cores, also those that this process may not use.
    platform::setDefaultEnvironment("POCL_MAX_PTHREAD_COUNT", std::to_string(threadCount()).c_str());
    // PoCL finds no device when its own folder cannot be written.
    platform::setDefaultEnvironment("POCL_CACHE_DIR", (platform::cacheFolder() / "pocl").c_str());
}

DeviceInfo describe(const cl::Platform& platform, const cl::Device& device) {
    const bool isCpu = device.getInfo<CL_DEVICE_TYPE>() == CL_DEVICE_TYPE_CPU;
    const auto width = static_cast<int>(device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>());
    return {.name = device.getInfo<CL_DEVICE_NAME>(),
            .platform = platform.getInfo<CL_PLATFORM_NAME>(),
            .driver = device.getInfo<CL_DRIVER_VERSION>(),
            .isCpu = isCpu,
            .computeUnits = static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()),
            .lanes = isCpu && width >= 4 ? std::min(width, 16) : 1,
            .memoryBytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
            .largestBufferBytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
            .offersGlSharing = device.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_gl_sharing") != std::string::npos};
}

std::vector<Candidate> findDevices() {
    prepareDrivers();
    std::vector<cl::Platform> platforms;
    cl_uint platformCount = 0;
    // The loader reports a machine without drivers as an error.
    if (clGetPlatformIDs(0, nullptr, &platformCount) == CL_SUCCESS) cl::Platform::get(&platforms);
    std::vector<Candidate> found;
    for (const auto& platform : platforms) {
        std::vector<cl::Device> devices;
        platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
        for (const auto& device : devices) {
            if (device.getInfo<CL_DEVICE_AVAILABLE>() != 0 && device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() != 0) {
                found.push_back({device, describe(platform, device)});
            }
        }
    }
    if (found.empty()) {
        throw Error(
            "No OpenCL device was found. Install PoCL to run on the processor (on Debian and Ubuntu: "
            "sudo apt install pocl-opencl-icd), or the OpenCL driver of your graphics card.");
    }
    std::ranges::stable_sort(found, std::greater{}, [](const Candidate& candidate) {
        return std::pair(!candidate.info.isCpu, candidate.info.computeUnits);
    });
    return found;
}

Candidate choose(const std::vector<Candidate>& candidates, const std::string& choice) {
    const auto sameLetter = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
    const bool isNumber = choice.size() <= 2 && choice.find_first_not_of("0123456789") == std::string::npos;
    std::string known;
    for (size_t i = 0; i < candidates.size(); ++i) {
        const std::string name = candidates[i].info.name + " (" + candidates[i].info.platform + ")";
        if (choice.empty() || choice == std::to_string(i)) return candidates[i];
        if (!isNumber && !std::ranges::search(name, choice, sameLetter).empty()) return candidates[i];
        known += "\n  " + std::to_string(i) + ": " + name;
    }
    throw Error("No OpenCL device matches \"" + choice + "\". These are present:" + known);
}

/// A context that shares with GL, or none. A driver may offer sharing and still refuse this GL context.
cl::Context makeSharedContext(const cl::Device& device, const std::vector<intptr_t>& glProperties) {
    std::vector<cl_context_properties> properties(glProperties.begin(), glProperties.end());
    cl_platform_id platform = cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>())();
    properties.insert(properties.end(), {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), 0});
    try {
        return cl::Context(device, properties.data());
    } catch (const cl::Error&) {
        return {};
    }
}

} // namespace

void prepareDrivers() {
    static std::once_flag configured;
    std::call_once(configured, configurePocl);
}

std::vector<DeviceInfo> listDevices() {
    std::vector<DeviceInfo> devices;
    for (const auto& candidate : withOpenCl(findDevices)) devices.push_back(candidate.info);
    return devices;
}

Device::Device(const DeviceOptions& options)
    : cacheFolder_(options.cacheFolder.empty() ? platform::cacheFolder() / "programs" : options.cacheFolder),
      handles_(std::make_unique<Handles>()) {
    const char* usual = std::getenv("FLYAWAY_DEVICE");
    const auto chosen =
        choose(withOpenCl(findDevices), options.choice.empty() && usual != nullptr ? usual : options.choice);
    info_ = chosen.info;
    if (options.lanes != 0) info_.lanes = options.lanes;
    handles_->device = chosen.device;
    if (info_.offersGlSharing && !options.glProperties.empty()) {
        handles_->context = makeSharedContext(chosen.device, options.glProperties);
    }
    sharesWithGl_ = handles_->context() != nullptr;
    if (!sharesWithGl_) handles_->context = withOpenCl([&] { return cl::Context(chosen.device); });
}

Device::~Device() = default;

} // namespace flyaway
