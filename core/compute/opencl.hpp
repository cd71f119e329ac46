// CLHPP and the objects behind this folder's interfaces. Only its source files include this: it is slow to compile.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <atomic>
#include <map>
#include <mutex>
#include <optional>

#include "flyaway/device.hpp"
#include "flyaway/error.hpp"
#include "flyaway/queue.hpp"

namespace flyaway {

struct FoundDevice {
    cl::Device device;
    DeviceInfo info;
};

/// As listDevices().
std::vector<FoundDevice> findDevices();

struct Device::Handles {
    struct Program {
        std::mutex building;
        cl::Program built;
    };

    cl::Device device;
    cl::Context context;
    std::mutex programsMutex;
    std::map<std::string, Program> programs;
    std::atomic<bool> sharesWithGl = false;

    /// In listDevices().
    size_t position = 0;
    std::once_flag nextOpened;
    std::unique_ptr<Device> next;
    /// It cannot build or run the kernels, so work goes straight to the next.
    std::atomic<bool> givenUp = false;
    /// Why the devices before it did not open, until the user has been told.
    std::vector<std::string> passedOver;
    std::once_flag toldOfPassedOver;
};

struct Buffer::Handles {
    cl::Memory memory;
    /// The memory itself, on a device that works in the host's.
    std::shared_ptr<std::byte> host;
};

struct LoadedKernel {
    cl::Kernel kernel;
    std::string name;
    unsigned argumentCount = 0;
};

struct Queue::Handles {
    cl::CommandQueue queue;
    /// A kernel object holds its arguments, so each queue has its own.
    std::map<std::string, LoadedKernel> kernels;
    /// The last one. It is kept because callers reword errors, to name the file that they were working on.
    std::optional<DeviceFailure> failure;
    /// The same thread's queue on the next device.
    std::unique_ptr<Queue> next;
};

/// The program that holds a kernel: from memory, from the disk cache, or compiled now.
cl::Program programOf(const Device& device, const Kernel& kernel);

/// Runs OpenCL calls, and turns their failure into a message.
template <class Calls>
decltype(auto) withOpenCl(Calls&& calls) {
    try {
        return calls();
    } catch (const cl::Error& failure) {
        const int code = failure.err();
        const bool memory = code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_RESOURCES ||
                            code == CL_OUT_OF_HOST_MEMORY || code == CL_INVALID_BUFFER_SIZE;
        throw DeviceFailure(std::string(memory ? "The OpenCL device ran out of memory" : "The OpenCL device failed") +
                                " (" + failure.what() + " gave " + std::to_string(code) + ").",
                            memory);
    }
}

/// The same for a queue's work.
template <class Calls>
decltype(auto) withOpenCl(Queue& queue, Calls&& calls) {
    try {
        return withOpenCl(calls);
    } catch (const DeviceFailure& failure) {
        queue.handles().failure = failure;
        throw;
    }
}

/// What the user is told when work goes on to another device.
std::string noticeOfFallback(const DeviceInfo& failed, const DeviceFailure& failure);

} // namespace flyaway
