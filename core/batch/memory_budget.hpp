#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

#include "flyaway/device.hpp"
#include "flyaway/picture.hpp"
#include "flyaway/settings.hpp"

namespace flyaway {

/// Bytes that the photos under way share. One that needs more than all of them runs alone.
class MemoryBudget {
public:
    explicit MemoryBudget(uint64_t bytes) : bytes_(bytes) {}

    /// Waits until there is room, and holds it while it lives.
    class Share {
    public:
        Share(MemoryBudget& budget, uint64_t bytes);
        Share(const Share&) = delete;
        Share& operator=(const Share&) = delete;
        ~Share();

    private:
        MemoryBudget& budget_;
        uint64_t bytes_;
    };

private:
    uint64_t bytes_;
    uint64_t taken_ = 0;
    std::mutex mutex_;
    std::condition_variable freed_;
};

/// A card's memory is budgeted apart from the machine's, so that photos are decoded while a small card is full.
struct BatchMemory {
    /// `allowed` is 0 for half of the machine's memory.
    BatchMemory(const DeviceInfo& info, uint64_t allowed, bool findsSubjects = false);

    MemoryBudget host;
    MemoryBudget device;
};

struct MemoryNeed {
    uint64_t host = 0;
    /// 0 on a device that works in the host's memory.
    uint64_t device = 0;
};

/// A little more than one photo was measured to take.
MemoryNeed memoryFor(const DeviceInfo& device, const Format& photo, const Settings& settings,
                     bool findsSubject = false);

} // namespace flyaway
