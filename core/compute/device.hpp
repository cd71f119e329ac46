#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace flyaway {

struct DeviceInfo {
    std::string name;
    std::string platform;
    std::string driver;
    bool isCpu = false;
    int computeUnits = 0;
    /// Pixels that one work-item handles: the vector width of a CPU, and 1 on a GPU.
    int lanes = 1;
    uint64_t memoryBytes = 0;
    uint64_t largestBufferBytes = 0;
    bool offersGlSharing = false;
};

/// Sets the environment that the drivers read. The first use of a device does it, but changing the environment is not
/// thread-safe, so a program that starts threads calls this before them.
void prepareDrivers();

/// Every usable device, the best first. Throws an Error that says what to install when there is none.
std::vector<DeviceInfo> listDevices();

struct DeviceOptions {
    /// A position in listDevices(), or part of a name. If empty, FLYAWAY_DEVICE, or else the best device.
    std::string choice;
    /// 1, 4, 8 or 16 in place of the device's own number of lanes.
    int lanes = 0;
    /// The context properties that name a GL context to share with, as key and value in turn.
    std::vector<intptr_t> glProperties;
    /// Where compiled programs are kept. If empty, the user's cache folder.
    std::filesystem::path cacheFolder;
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
    bool sharesWithGl() const { return sharesWithGl_; }
    const std::filesystem::path& cacheFolder() const { return cacheFolder_; }

    struct Handles;
    Handles& handles() const { return *handles_; }

private:
    DeviceInfo info_;
    bool sharesWithGl_ = false;
    std::filesystem::path cacheFolder_;
    std::unique_ptr<Handles> handles_;
};

} // namespace flyaway
