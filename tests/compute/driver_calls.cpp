#include "driver_calls.hpp"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace {

struct Held {
    size_t bytes = 0;
    int references = 1;
};

std::mutex mutex;
flyaway::test::DriverCalls calls;
// Buffers are still released while the program ends.
auto& held = *new std::map<cl_mem, Held>;

void count(int& kind) {
    const std::scoped_lock lock(mutex);
    ++kind;
}

void refer(cl_mem buffer, int change) {
    const std::scoped_lock lock(mutex);
    const auto found = held.find(buffer);
    if (found == held.end()) return;
    found->second.references += change;
    if (found->second.references > 0) return;
    calls.heldBytes -= found->second.bytes;
    held.erase(found);
}

} // namespace

flyaway::test::DriverCalls& flyaway::test::countDriverCalls() {
    const std::scoped_lock lock(mutex);
    held.clear();
    return calls = {};
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is one cast
#define DRIVER(name) reinterpret_cast<decltype(name)*>(dlsym(RTLD_NEXT, #name))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void* value, size_t* size) {
    const cl_int status = DRIVER(clGetDeviceInfo)(device, name, room, value, size);
    if (calls.statedBytes == 0 || value == nullptr) return status;
    if (name == CL_DEVICE_GLOBAL_MEM_SIZE) *static_cast<cl_ulong*>(value) = calls.statedBytes;
    if (name == CL_DEVICE_MAX_MEM_ALLOC_SIZE) *static_cast<cl_ulong*>(value) = calls.statedBytes / 4;
    return status;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host, cl_int* status) {
    cl_mem made = DRIVER(clCreateBuffer)(context, flags, bytes, host, status);
    const std::scoped_lock lock(mutex);
    ++calls.buffersMade;
    held[made] = {bytes};
    calls.heldBytes += bytes;
    calls.peakBytes = std::max(calls.peakBytes, calls.heldBytes);
    return made;
}

cl_int clRetainMemObject(cl_mem buffer) {
    refer(buffer, 1);
    return DRIVER(clRetainMemObject)(buffer);
}

cl_int clReleaseMemObject(cl_mem buffer) {
    refer(buffer, -1);
    return DRIVER(clReleaseMemObject)(buffer);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset,
                              const size_t* global, const size_t* local, cl_uint waits, const cl_event* after,
                              cl_event* event) {
    if (calls.freeBytes != 0 && calls.heldBytes > calls.freeBytes) return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    count(calls.launches);
    return DRIVER(clEnqueueNDRangeKernel)(queue, kernel, axes, offset, global, local, waits, after, event);
}

cl_int clFinish(cl_command_queue queue) {
    count(calls.waits);
    return DRIVER(clFinish)(queue);
}

cl_int clWaitForEvents(cl_uint number, const cl_event* events) {
    count(calls.waits);
    return DRIVER(clWaitForEvents)(number, events);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes, void* to,
                           cl_uint waits, const cl_event* after, cl_event* event) {
    count(calls.transfers);
    return DRIVER(clEnqueueReadBuffer)(queue, buffer, blocks, offset, bytes, to, waits, after, event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes,
                            const void* from, cl_uint waits, const cl_event* after, cl_event* event) {
    count(calls.transfers);
    return DRIVER(clEnqueueWriteBuffer)(queue, buffer, blocks, offset, bytes, from, waits, after, event);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
