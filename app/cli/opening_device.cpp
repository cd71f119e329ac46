#include "cli/opening_device.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/platform.hpp"
#include "base/stopwatch.hpp"
#include "cli/command.hpp"
#include "compute/program.hpp"

namespace flyaway::cli {

OpeningDevice::OpeningDevice(const std::string& choice, ProgramNeeds needs) {
    opened_ = std::async(std::launch::async, [this, choice] {
        // A script hears only of a first start, and not of each new expression.
        const auto tell = std::make_shared<bool>();
        const auto onCompiling = [this, tell] {
            if (*tell) sayPreparing();
        };
        device_ = std::make_unique<Device>(DeviceOptions{.choice = choice, .onCompiling = onCompiling});
        std::error_code absent;
        *tell = platform::isTerminal(stderr) || std::filesystem::is_empty(device_->cacheFolder(), absent) || absent;
    });
    loaded_ = std::async(std::launch::async, [this, choice, needs = std::move(needs), opened = opened_] {
        opened.get();
        load(choice, needs);
    });
}

OpeningDevice::~OpeningDevice() {
    stop_.request_stop();
}

const Device* OpeningDevice::get() {
    opened_.get();
    const Stopwatch watch;
    loaded_.get();
    loadingSeconds_ = watch.seconds();
    return device_.get();
}

void OpeningDevice::sayPreparing() {
    std::call_once(said_, [] { say("Preparing for this device. That takes a few seconds, and is done only once."); });
}

void OpeningDevice::load(const std::string& choice, const ProgramNeeds& needs) {
    const auto isThere = [&](std::string_view file) { return isCompiled(*device_, file); };
    if (!std::ranges::all_of(needs.certain, isThere)) {
        sayPreparing();
        if (compilesOneAtATime(*device_)) startHelpers(choice, needs);
    }
    std::vector<std::string_view> files = needs.certain;
    std::ranges::copy_if(needs.likely, std::back_inserter(files), isThere);
    try {
        Queue queue(*device_);
        queue.progress() = Progress(stop_.get_token());
        loadPrograms(queue, files);
    } catch (const DeviceFailure&) {
        // The work meets the same failure, and can go on to the next device.
    }
}

void OpeningDevice::startHelpers(const std::string& choice, const ProgramNeeds& needs) {
    // Each takes about 300 MB, and more would only wait for the slowest program.
    constexpr int mostHelpers = 4;
    std::vector<std::string> arguments{"prepare"};
    for (const auto* files : {&needs.certain, &needs.likely})
        arguments.insert(arguments.end(), files->begin(), files->end());
    if (!choice.empty()) arguments.insert(arguments.end(), {"--device", choice});
    for (int i = 0; i < std::min(threadCount() - 1, mostHelpers); ++i)
        helpers_.push_back(platform::startThisProgram(arguments));
}

} // namespace flyaway::cli
