#include "flyaway/workers.hpp"

namespace flyaway {

Workers::Workers(const Device& device, int threads) {
    for (int i = 0; i < threads; ++i) {
        Queue& queue = *queues_.emplace_back(std::make_unique<Queue>(device));
        threads_.emplace_back([this, &queue](const std::stop_token& closing) { serve(closing, queue); });
    }
}

Workers::~Workers() {
    for (auto& thread : threads_) thread.request_stop();
}

Job Workers::submit(Work work, Progress::Listener listener) {
    const std::stop_source stop;
    std::packaged_task<void(Queue&)> task([stop, work = std::move(work), listener = std::move(listener)](Queue& queue) {
        queue.progress() = Progress(stop.get_token(), listener);
        queue.progress().throwIfStopped();
        work(queue);
        queue.finish();
    });
    Job job{stop, task.get_future().share()};
    {
        const std::scoped_lock lock(mutex_);
        waiting_.push_back({stop, std::move(task)});
    }
    changed_.notify_one();
    return job;
}

void Workers::serve(const std::stop_token& closing, Queue& queue) {
    while (true) {
        std::unique_lock lock(mutex_);
        if (!changed_.wait(lock, closing, [&] { return !waiting_.empty(); })) return;
        Waiting next = std::move(waiting_.front());
        waiting_.pop_front();
        lock.unlock();
        const std::stop_callback cancelOnClosing(closing, [&] { next.stop.request_stop(); });
        next.task(queue);
    }
}

} // namespace flyaway
