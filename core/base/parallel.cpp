#include "base/parallel.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <atomic>
#include <memory>
#include <thread>

#include "base/platform.hpp"

#ifdef FLYAWAY_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace flyaway {
namespace {

/// ThreadSanitizer cannot see how oneTBB hands work out and back, so it is told. Races between the calls still show.
struct Handover {
#ifdef FLYAWAY_THREAD_SANITIZER
    Handover() { __tsan_release(&out); }
    ~Handover() { __tsan_acquire(&back); }
    void run(const auto& work) {
        __tsan_acquire(&out);
        const std::unique_ptr<void, void (*)(void*)> evenIfItThrows(&back, __tsan_release);
        work();
    }
    long out = 0;
    long back = 0;
#else
    static void run(const auto& work) { work(); }
#endif
};

} // namespace

int threadCount() {
    static const int count = platform::allowedCores();
    return count;
}

void parallelFor(Progress& progress, int count, const std::function<void(int)>& work) {
    const Progress::Step whole(progress, 1);
    const auto owner = std::this_thread::get_id();
    std::atomic<int> unreported = 0;
    Handover handover;
    tbb::parallel_for(0, count, [&](int index) {
        handover.run([&] {
            progress.throwIfStopped();
            work(index);
        });
        ++unreported;
        // Progress belongs to one thread.
        if (std::this_thread::get_id() != owner) return;
        const Progress::Step done(progress, static_cast<float>(unreported.exchange(0)) / static_cast<float>(count));
    });
}

} // namespace flyaway
