// An OpenCL layer that disguises PoCL's devices, of which POCL_DEVICES makes several. FLYAWAY_TEST_DEVICES has a word
// for each, and those past the last word stay as they are:
//
//     integrated, discrete, old      a laptop's two GPUs, and one with OpenCL 1.1
//     closed, uncompiling            GPUs that give no context, and that build nothing
//     stalling, small                a processor that ranks first, and launches nothing or has buffers of 4 MB at most
#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>

#include "layer.hpp"

namespace flyaway::test {
namespace {

std::string roleOf(cl_device_id device) {
    cl_platform_id platform = nullptr;
    driver->clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, nullptr);
    std::array<cl_device_id, 8> all{};
    cl_uint count = 0;
    driver->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, all.size(), all.data(), &count);
    const char* given = std::getenv("FLYAWAY_TEST_DEVICES");
    std::istringstream roles(given != nullptr ? given : "");
    std::string role;
    for (cl_uint i = 0; i < std::min<size_t>(count, all.size()) && roles >> role; ++i) {
        if (all[i] == device) return role;
    }
    return {};
}

cl_int getDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void* value, size_t* size) {
    const std::string role = roleOf(device);
    // These keep their name and their lanes, and so need no programs of their own.
    const bool processor = role == "stalling" || role == "small";
    if (!role.empty() && name == CL_DEVICE_MAX_COMPUTE_UNITS)
        return answer(cl_uint{role == "discrete" ? 20U : 4096U}, value, size);
    if (role == "small" && name == CL_DEVICE_MAX_MEM_ALLOC_SIZE) return answer(cl_ulong{4U << 20U}, value, size);
    if (role == "old" && name == CL_DEVICE_VERSION) return answer(std::string("OpenCL 1.1 Mesa"), value, size);
    if (!role.empty() && !processor) {
        if (name == CL_DEVICE_NAME) return answer(role, value, size);
        if (name == CL_DEVICE_TYPE) return answer(cl_device_type{CL_DEVICE_TYPE_GPU}, value, size);
        if (name == CL_DEVICE_HOST_UNIFIED_MEMORY) return answer(cl_bool{role == "integrated"}, value, size);
    }
    return driver->clGetDeviceInfo(device, name, room, value, size);
}

cl_context createContext(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                         void(CL_CALLBACK* notify)(const char*, const void*, size_t, void*), void* data,
                         cl_int* status) {
    if (roleOf(*devices) != "closed") return driver->clCreateContext(properties, count, devices, notify, data, status);
    *status = CL_DEVICE_NOT_AVAILABLE;
    return nullptr;
}

cl_int build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
             void(CL_CALLBACK* notify)(cl_program, void*), void* data) {
    cl_device_id device = nullptr;
    driver->clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof(cl_device_id), &device, nullptr);
    return roleOf(device) == "uncompiling" ? CL_BUILD_PROGRAM_FAILURE
                                           : driver->clBuildProgram(program, count, devices, options, notify, data);
}

cl_int getBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name, size_t room, void* value,
                    size_t* size) {
    return roleOf(device) == "uncompiling" && name == CL_PROGRAM_BUILD_LOG
               ? answer(std::string("error: unsupported"), value, size)
               : driver->clGetProgramBuildInfo(program, device, name, room, value, size);
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset, const size_t* global,
              const size_t* local, cl_uint waits, const cl_event* after, cl_event* event) {
    cl_device_id device = nullptr;
    driver->clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, nullptr);
    return roleOf(device) == "stalling"
               ? CL_INVALID_WORK_GROUP_SIZE
               : driver->clEnqueueNDRangeKernel(queue, kernel, axes, offset, global, local, waits, after, event);
}

} // namespace

void overrideCalls(cl_icd_dispatch& layer) {
    layer.clGetDeviceInfo = getDeviceInfo;
    layer.clCreateContext = createContext;
    layer.clBuildProgram = build;
    layer.clGetProgramBuildInfo = getBuildInfo;
    layer.clEnqueueNDRangeKernel = launch;
}

} // namespace flyaway::test
