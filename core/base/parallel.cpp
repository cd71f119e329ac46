#include "base/parallel.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <atomic>
#include <thread>

#include "base/platform.hpp"

namespace flyaway {

int threadCount() {
    static const int count = platform::allowedCores();
    return count;
}

void parallelFor(Progress& progress, int count, const std::function<void(int)>& work) {
    const Progress::Step whole(progress, 1);
    const auto owner = std::this_thread::get_id();
    std::atomic<int> unreported = 0;
    tbb::parallel_for(0, count, [&](int index) {
        progress.throwIfStopped();
        work(index);
        ++unreported;
        // Progress belongs to one thread.
        if (std::this_thread::get_id() != owner) return;
        const Progress::Step done(progress, static_cast<float>(unreported.exchange(0)) / static_cast<float>(count));
    });
}

} // namespace flyaway
