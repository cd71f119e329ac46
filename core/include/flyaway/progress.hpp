#pragma once

#include <functional>
#include <stop_token>

#include "flyaway/error.hpp"

namespace flyaway {

/// A job's link to whoever started it: how far it has come, and whether it should stop.
class Progress {
public:
    using Listener = std::function<void(float fraction)>;

    Progress() = default;
    explicit Progress(std::stop_token stop, Listener listener = {})
        : stop_(std::move(stop)), listener_(std::move(listener)) {}

    const std::stop_token& stopToken() const { return stop_; }
    bool stopRequested() const { return stop_.stop_requested(); }

    void throwIfStopped() const {
        if (stopRequested()) throw Cancelled();
    }

    /// Counts, while it lives, as the next `share` of the step around it.
    class Step {
    public:
        Step(Progress& progress, float share)
            : progress_(progress), outerSpan_(progress.span_), end_(progress.done_ + progress.span_ * share) {
            progress_.span_ *= share;
        }
        Step(const Step&) = delete;
        Step& operator=(const Step&) = delete;
        ~Step() {
            progress_.span_ = outerSpan_;
            progress_.done_ = end_;
            if (progress_.listener_) progress_.listener_(end_);
        }

    private:
        Progress& progress_;
        float outerSpan_;
        float end_;
    };

private:
    std::stop_token stop_;
    Listener listener_;
    float done_ = 0;
    float span_ = 1;
};

/// The result of some work, which counts as the next `share` of the step around it.
template <class Work>
auto asStep(Progress& progress, float share, const Work& work) {
    const Progress::Step step(progress, share);
    return work();
}

} // namespace flyaway
