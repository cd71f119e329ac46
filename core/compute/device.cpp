#include "flyaway/device.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "base/platform.hpp"
#include "compute/buffer_pool.hpp"
#include "compute/opencl.hpp"
#include "compute/pinned_blocks.hpp"
#include "compute/tuning.hpp"

namespace flyaway {
namespace {

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

DeviceOptions withDefaults(DeviceOptions options) {
    if (options.choice.empty()) options.choice = environment("FLYAWAY_DEVICE");
    if (options.cacheFolder.empty()) options.cacheFolder = platform::cacheFolder() / "programs";
    if (environment("FLYAWAY_TUNING") == "gpu") {
        options.ownMemory = true;
        if (options.lanes == 0) options.lanes = 1;
    }
    return options;
}

size_t positionOf(const std::vector<FoundDevice>& devices, const std::string& choice) {
    const auto sameLetter = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
    const bool isNumber = choice.size() <= 2 && choice.find_first_not_of("0123456789") == std::string::npos;
    std::string known;
    for (size_t i = 0; i < devices.size(); ++i) {
        const std::string name = devices[i].info.name + " (" + devices[i].info.platform + ")";
        if (isNumber ? choice == std::to_string(i) : !std::ranges::search(name, choice, sameLetter).empty()) return i;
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

void openContext(const FoundDevice& found, const std::vector<intptr_t>& glProperties, Device::Handles& handles) {
    handles.device = found.device;
    if (found.info.offersGlSharing && !glProperties.empty())
        handles.context = makeSharedContext(found.device, glProperties);
    handles.sharesWithGl = handles.context() != nullptr;
    if (!handles.sharesWithGl) handles.context = withOpenCl([&] { return cl::Context(found.device); });
}

} // namespace

Device::Device(const DeviceOptions& options) : Device(withDefaults(options), 0) {}

Device::Device(DeviceOptions options, size_t first)
    : options_(std::move(options)), handles_(std::make_unique<Handles>()) {
    const std::vector<FoundDevice> devices = withOpenCl(findDevices);
    const bool chosen = !options_.choice.empty();
    for (size_t& position = handles_->position = chosen ? positionOf(devices, options_.choice) : first;; ++position) {
        info_ = devices.at(position).info;
        try {
            openContext(devices[position], options_.glProperties, *handles_);
            break;
        } catch (const DeviceFailure& failure) {
            if (chosen || position + 1 == devices.size()) throw;
            handles_->passedOver.push_back(noticeOfFallback(info_, failure));
        }
    }
    if (options_.lanes != 0) info_.lanes = options_.lanes;
    // A group may not outgrow a tile, as one that was tuned for single lanes would.
    if (info_.lanes > 1) info_.tuning.groupItems = std::min(info_.tuning.groupItems, 16);
    if (options_.ownMemory) {
        info_.hasOwnMemory = true;
        info_.tuning = tuningFor(Profile::PosingAsGpu, info_);
    }
    handles_->pool = std::make_shared<BufferPool>(handles_->context, info_);
    handles_->staging = std::make_shared<PinnedBlocks>(handles_->context, handles_->device, info_);
}

Device::~Device() = default;

bool Device::sharesWithGl() const {
    return handles_->sharesWithGl;
}

void Device::stopSharingWithGl() const {
    handles_->sharesWithGl = false;
}

const Device* Device::next() const {
    std::call_once(handles_->nextOpened, [this] {
        if (!options_.choice.empty() || handles_->position + 1 >= listDevices().size()) return;
        // It is opened on a worker, which may not touch the window's GL context.
        DeviceOptions copying = options_;
        copying.glProperties.clear();
        try {
            handles_->next = std::unique_ptr<Device>(new Device(copying, handles_->position + 1));
        } catch (const DeviceFailure&) {
            // None is left, and this device's own failure is the one to report.
        }
    });
    return handles_->next.get();
}

} // namespace flyaway
