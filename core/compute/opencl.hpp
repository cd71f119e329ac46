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

#include "compute/price.hpp"
#include "flyaway/device.hpp"
#include "flyaway/error.hpp"
#include "flyaway/queue.hpp"

namespace flyaway {

class BufferPool;
class PinnedBlocks;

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
        std::atomic<bool> ready = false;
    };
    struct Kept {
        std::mutex making;
        std::shared_ptr<const void> value;
    };

    cl::Device device;
    cl::Context context;
    std::shared_ptr<BufferPool> pool;
    std::shared_ptr<PinnedBlocks> staging;
    /// For finding an entry in these three. Entries stay where they are.
    std::mutex listsMutex;
    std::map<std::string, Program> programs;
    std::map<std::string, Price> prices;
    std::map<std::string, Kept> kept;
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

/// How often a queue has run dry. What it was given before the last time is done.
using Rounds = std::atomic<uint64_t>;

struct Buffer::Handles {
    /// The last time that one queue was given work on the buffer.
    struct Use {
        std::shared_ptr<const Rounds> queue;
        uint64_t round = 0;

        bool isOver() const { return *queue > round; }
    };

    explicit Handles(cl::Memory made, std::shared_ptr<std::byte> block = {})
        : memory(std::move(made)), host(std::move(block)) {}

    cl::Memory memory;
    /// The memory itself, on a device that works in the host's.
    std::shared_ptr<std::byte> host;

    /// The rest is for a device with memory of its own.
    std::mutex mutex;
    std::vector<Use> uses;
    /// An upload that nobody waited for, and its queue.
    cl::Event arrival;
    std::shared_ptr<const Rounds> sender;
};

struct LoadedKernel {
    cl::Kernel kernel;
    std::string name;
    unsigned argumentCount = 0;
    Price* price = nullptr;
    /// The arguments of the launch that is being made.
    std::vector<Buffer::Handles*> buffers;
};

struct Queue::Handles {
    /// A slice whose time is read once it is done.
    struct Timed {
        cl::Event event;
        Price* price = nullptr;
        double coreNanoseconds = 0;
    };

    /// For giving it work.
    cl::CommandQueue& commands() {
        busy = true;
        return queue;
    }
    /// Comes before each command on a buffer.
    void use(Buffer::Handles& buffer) const;
    /// Comes after each call that has waited for all its work.
    void ranDry();

    cl::CommandQueue queue;
    bool busy = false;
    bool busyWithKernels = false;
    /// How many kept objects it is in the middle of making.
    int keeping = 0;
    double queuedNanoseconds = 0;
    std::shared_ptr<Rounds> rounds = std::make_shared<Rounds>(0);
    std::vector<Timed> timed;
    /// What the driver may still be reading.
    std::vector<std::vector<std::byte>> sent;
    size_t sentBytes = 0;
    /// A kernel object holds its arguments, so each queue has its own.
    std::map<std::string, LoadedKernel> kernels;
    /// The last one. It is kept because callers reword errors, to name the file that they were working on.
    std::optional<DeviceFailure> failure;
    /// The same thread's queue on the next device.
    std::unique_ptr<Queue> next;
};

/// The program that holds a kernel: from memory, from the disk cache, or compiled now.
cl::Program programOf(const Device& device, const Kernel& kernel);
/// Whether it is in memory.
bool isLoaded(const Device& device, const Kernel& kernel);

inline bool isLackOfMemory(const cl::Error& failure) {
    const int code = failure.err();
    return code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_RESOURCES || code == CL_OUT_OF_HOST_MEMORY ||
           code == CL_INVALID_BUFFER_SIZE;
}

/// Runs OpenCL calls, and turns their failure into a message.
template <class Calls>
decltype(auto) withOpenCl(Calls&& calls) {
    try {
        return calls();
    } catch (const cl::Error& failure) {
        const bool memory = isLackOfMemory(failure);
        throw DeviceFailure(std::string(memory ? "The OpenCL device ran out of memory" : "The OpenCL device failed") +
                                " (" + failure.what() + " gave " + std::to_string(failure.err()) + ").",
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

/// The same for a call that may allocate, which drivers put off until a buffer's first use. Other programs take from a
/// card's memory too, so if there is too little the spare buffers are given back, and the call is made once more.
void withRoom(Queue& queue, const std::function<void()>& call);

/// What the user is told when work goes on to another device.
std::string noticeOfFallback(const DeviceInfo& failed, const DeviceFailure& failure);

} // namespace flyaway
