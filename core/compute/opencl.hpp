// CLHPP and the objects behind this folder's interfaces. Only its source files include this: it is slow to compile.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <map>
#include <mutex>

#include "base/error.hpp"
#include "compute/device.hpp"
#include "compute/queue.hpp"

namespace flyaway {

struct Device::Handles {
    struct Program {
        std::mutex building;
        cl::Program built;
    };

    cl::Device device;
    cl::Context context;
    std::mutex programsMutex;
    std::map<std::string, Program> programs;
};

struct Buffer::Handles {
    cl::Memory memory;
    /// The memory itself, on a device that works in the host's.
    std::shared_ptr<std::byte> host;
};

struct Queue::Handles {
    cl::CommandQueue queue;
    /// A kernel object holds its arguments, so each queue has its own.
    std::map<std::string, cl::Kernel> kernels;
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
        throw Error(std::string(memory ? "The OpenCL device ran out of memory" : "The OpenCL device failed") + " (" +
                    failure.what() + " gave " + std::to_string(code) + "). Another device may work.");
    }
}

} // namespace flyaway
