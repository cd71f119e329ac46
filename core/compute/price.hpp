#pragma once

#include <algorithm>
#include <mutex>

namespace flyaway {

/// Turns one kernel's stated cost, in nanoseconds of a processor's core, into time on a device. It starts from a guess,
/// and follows what is measured.
class Price {
public:
    explicit Price(double cores) : guess_(1 / cores) {}

    double of(double coreNanoseconds) const {
        const std::scoped_lock lock(mutex_);
        // A device that was held up by something else must not cut later work into crumbs.
        return coreNanoseconds * (stated_ > 0 ? std::min(measured_ / stated_, mostAboveGuess * guess_) : guess_);
    }

    void learn(double coreNanoseconds, double measuredNanoseconds) {
        const std::scoped_lock lock(mutex_);
        stated_ = stated_ * memory + coreNanoseconds;
        measured_ = measured_ * memory + measuredNanoseconds;
    }

private:
    static constexpr double mostAboveGuess = 8;
    static constexpr double memory = 0.75;

    mutable std::mutex mutex_;
    double guess_;
    double stated_ = 0;
    double measured_ = 0;
};

} // namespace flyaway
