#pragma once

#include <atomic>
#include <chrono>

#include "flyaway/plan.hpp"
#include "flyaway/workers.hpp"

namespace flyaway {

struct BatchMemory;
class Finder;
class Journal;

struct BatchResult {
    enum class State { Waiting, Running, Done, UpToDate, Failed, Cancelled };

    State state = State::Waiting;
    /// The cause of a failure, or any notices.
    std::string message;
    double readSeconds = 0;
    double solveSeconds = 0;
    double writeSeconds = 0;
    double unsureness = 0;
    double moved = -1;
    /// Whether it failed only because an output's name is taken.
    bool needsForce = false;
    /// For any other failure.
    Remedy remedy = Remedy::None;
    /// The subject finder's, from 0 to 1, or -1 if it was not asked.
    double doubt = -1;
};

/// Works through a plan. Several photos are under way at once, as far as the memory budget allows, so that one is
/// decoded or encoded while another is solved.
class BatchRunner {
public:
    /// Called on a worker thread when an item starts and when it ends.
    using Listener = std::function<void(size_t index, const BatchResult&)>;

    /// Starts at once. While `yields` returns true, the work waits for more urgent work.
    BatchRunner(const Device& device, BatchRequest request, std::vector<BatchItem> items, Listener listener,
                std::function<bool()> yields = {});
    ~BatchRunner();

    void setPaused(bool paused);
    /// Photos under way are dropped, and no more are started.
    void cancel();
    void wait();
    /// Returns whether the work has ended.
    bool waitFor(std::chrono::milliseconds time);

private:
    void serve(Queue& queue);
    BatchResult process(Queue& queue, const BatchItem& item);
    void holdWhileAsked(const Progress& progress) const;

    BatchRequest request_;
    std::vector<BatchItem> items_;
    Listener listener_;
    std::function<bool()> yields_;
    /// Null unless the photos' subjects have to be found.
    std::shared_ptr<const Finder> finder_;
    std::unique_ptr<Journal> journal_;
    uint64_t backdropHash_;
    std::atomic<size_t> next_ = 0;
    std::atomic<bool> paused_ = false;
    std::unique_ptr<BatchMemory> memory_;
    std::vector<Job> jobs_;
    Workers workers_;
};

} // namespace flyaway
