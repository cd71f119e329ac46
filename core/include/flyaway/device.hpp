#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "flyaway/error.hpp"

namespace flyaway {

/// The device could not do what another one may: build a kernel, run it, or hold its data.
class DeviceFailure : public Error {
public:
    DeviceFailure(const std::string& why, bool forLackOfMemory, const std::string& details = {})
        : Error(why + " Another device may work." + details), cause(why), lacksMemory(forLackOfMemory) {}

    /// One sentence.
    std::string cause;
    /// If so, smaller work may still succeed.
    bool lacksMemory;
};

/// How work is cut to suit a kind of device.
struct Tuning {
    /// Work-items in a group, where a launch names no shape. It divides the work-items of a tile.
    int groupItems = 16;
    /// Whether kernels gain by sharing data through local memory. On a processor that is ordinary memory.
    bool usesLocalMemory = false;
    /// How many times as many tiles a band may hold as suit a processor's caches.
    int bandScale = 1;
    /// The same for the strips of resizing and filtering.
    int stripScale = 1;
    /// The processor cores that the device is taken to be worth, until a kernel has been timed.
    float cores = 1;
    /// If not, slices keep the prices that `cores` gives them.
    bool measuresSlices = true;
    /// The most that freed buffers may take while they wait to be used again.
    uint64_t spareBytes = 0;
    /// The size of a pinned block that large transfers go through. 0 for none.
    size_t stagingBytes = 0;
};

struct DeviceInfo {
    std::string name;
    std::string platform;
    std::string driver;
    bool isCpu = false;
    /// Whether pictures have to be copied to it and back.
    bool hasOwnMemory = false;
    int computeUnits = 0;
    /// Pixels that one work-item handles: the vector width of a CPU, and 1 on a GPU.
    int lanes = 1;
    uint64_t memoryBytes = 0;
    uint64_t largestBufferBytes = 0;
    bool offersGlSharing = false;
    /// The most work-items, and the most local memory, that one group can have.
    int largestGroup = 0;
    uint64_t localMemoryBytes = 0;
    Tuning tuning;
};

/// Sets the environment that the drivers read. The first use of a device does it, but changing the environment is not
/// thread-safe, so a program that starts threads calls this before them.
void prepareDrivers();

/// Every usable device: discrete GPUs first, then integrated ones, then processors. Throws an Error that says what to
/// install when there is none.
std::vector<DeviceInfo> listDevices();

struct DeviceOptions {
    /// A position in listDevices(), or part of a name. If empty, FLYAWAY_DEVICE, or else the first that opens.
    std::string choice;
    /// 1, 4, 8 or 16 in place of the device's own number of lanes.
    int lanes = 0;
    /// The context properties that name a GL context to share with, as key and value in turn.
    std::vector<intptr_t> glProperties;
    /// Where compiled programs are kept. If empty, the user's cache folder.
    std::filesystem::path cacheFolder;
    /// Gives any device a GPU's tuning and separate memory. FLYAWAY_TUNING=gpu does that too, and sets one lane.
    bool ownMemory = false;
    /// Is called, on any thread, before a program is compiled because the cache lacks it.
    std::function<void()> onCompiling;
};

/// One OpenCL device with its context and programs. Threads share it, and each works through a Queue of its own.
class Device {
public:
    explicit Device(const DeviceOptions& options = {});
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    const DeviceInfo& info() const { return info_; }
    /// Whether kernels can draw into textures of the GL context that the options named.
    bool sharesWithGl() const;
    /// For when a driver has accepted the GL context, and then fails on its textures.
    void stopSharingWithGl() const;
    const std::filesystem::path& cacheFolder() const { return options_.cacheFolder; }
    const DeviceOptions& options() const { return options_; }
    /// The device to go on with when this one fails. Null if none is left, or if this one was asked for by the user.
    const Device* next() const;

    struct Handles;
    Handles& handles() const { return *handles_; }

private:
    /// Passes over the devices before `first`.
    Device(DeviceOptions options, size_t first);

    DeviceOptions options_;
    DeviceInfo info_;
    std::unique_ptr<Handles> handles_;
};

} // namespace flyaway
