#include "flyaway/fallback.hpp"

#include "compute/opencl.hpp"

namespace flyaway {

std::string noticeOfFallback(const DeviceInfo& failed, const DeviceFailure& failure) {
    return "The work went on from " + failed.name + " to the next device. " + failure.cause;
}

Queue& queueOn(const Device& device, Queue& queue) {
    if (&queue.device() == &device) return queue;
    std::unique_ptr<Queue>& next = queue.handles().next;
    if (!next) next = std::make_unique<Queue>(*queue.device().next());
    next->progress() = queue.progress();
    return queueOn(device, *next);
}

std::string giveUp(const Device& device, const DeviceFailure& failure) {
    device.handles().givenUp = true;
    return noticeOfFallback(device.info(), failure);
}

void withFallback(Queue& queue, std::vector<std::string>& notices, const std::function<void(Queue&)>& work) {
    const Device& device = queue.device();
    Device::Handles& state = device.handles();
    std::call_once(state.toldOfPassedOver, [&] { notices.append_range(state.passedOver); });
    if (!state.givenUp || device.next() == nullptr) {
        const Progress atStart = queue.progress();
        std::optional<DeviceFailure>& failure = queue.handles().failure;
        failure.reset();
        try {
            return work(queue);
        } catch (const Error& error) {
            const bool byDevice = failure && std::string_view(error.what()).contains(failure->cause);
            if (!byDevice || device.next() == nullptr) throw;
            // Of several threads that find a device broken, one says so.
            if (failure->lacksMemory || !state.givenUp.exchange(true))
                notices.push_back(noticeOfFallback(device.info(), *failure));
            queue.progress() = atStart;
        }
    }
    withFallback(queueOn(*device.next(), queue), notices, work);
}

} // namespace flyaway
