#include "base/parallel.hpp"

#include <atomic>
#include <future>
#include <vector>

#include "base/platform.hpp"

namespace flyaway {

int threadCount() {
    static const int count = platform::allowedCores();
    return count;
}

void parallelFor(Progress& progress, int count, const std::function<void(int, int)>& work) {
    std::atomic<int> next = 0;
    const auto serve = [&](int thread) {
        int reported = 0;
        try {
            for (int index = next++; index < count; index = next++) {
                progress.throwIfStopped();
                work(index, thread);
                if (thread != 0) continue;
                const Progress::Step step(progress,
                                          static_cast<float>(index + 1 - reported) / static_cast<float>(count));
                reported = index + 1;
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    const Progress::Step whole(progress, 1);
    std::vector<std::future<void>> helpers;
    for (int thread = 1; thread < std::min(threadCount(), count); ++thread) {
        helpers.push_back(std::async(std::launch::async, serve, thread));
    }
    serve(0);
    for (auto& helper : helpers) helper.get();
}

} // namespace flyaway
