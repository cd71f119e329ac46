#pragma once

#include <map>

#include "base/stopwatch.hpp"
#include "flyaway/queue.hpp"

namespace flyaway::cli {

/// Adds up, while it lives, the time that each of a queue's stages takes, without loading programs. A stage within
/// another counts for the outer one.
class StageTimes {
public:
    explicit StageTimes(Queue& queue) : queue_(queue) {
        queue_.watchStages([this](std::string_view name, const std::function<void()>& work) { time(name, work); });
    }
    StageTimes(const StageTimes&) = delete;
    StageTimes& operator=(const StageTimes&) = delete;
    ~StageTimes() { queue_.watchStages({}); }

    const std::map<std::string, double>& seconds() const { return seconds_; }

private:
    void time(std::string_view name, const std::function<void()>& work) {
        if (timing_) return work();
        timing_ = true;
        const Stopwatch watch;
        const double loading = queue_.loadingSeconds();
        work();
        seconds_[std::string(name)] += watch.seconds() - (queue_.loadingSeconds() - loading);
        timing_ = false;
    }

    Queue& queue_;
    std::map<std::string, double> seconds_;
    bool timing_ = false;
};

} // namespace flyaway::cli
