#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

#include "flyaway/queue.hpp"

namespace flyaway {

/// A submitted job. Dropping the handle does not stop it.
struct Job {
    std::stop_source stop;
    /// Ready when the job has ended. get() throws what the job threw, Cancelled included.
    std::shared_future<void> done;

    void cancel() const { stop.request_stop(); }
};

/// Threads that start jobs in the order they came, each on a Queue of its own. Destruction cancels what is left and
/// waits for it.
class Workers {
public:
    using Work = std::function<void(Queue&)>;

    Workers(const Device& device, int threads);
    ~Workers();

    /// `work` and `listener` are called on a worker thread. A job that is cancelled while it waits never starts.
    Job submit(Work work, Progress::Listener listener = {});

private:
    struct Waiting {
        std::stop_source stop;
        std::packaged_task<void(Queue&)> task;
    };

    void serve(const std::stop_token& closing, Queue& queue);

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<Waiting> waiting_;
    std::vector<std::unique_ptr<Queue>> queues_;
    std::vector<std::jthread> threads_;
};

} // namespace flyaway
