// Going on with the next device when one cannot build the kernels, run them, or hold the data.
#pragma once

#include <functional>

#include "flyaway/queue.hpp"

namespace flyaway {

/// Calls `work`, and if the queue's device fails at it, calls it again with a queue on Device::next(), and so on. Each
/// change of device adds a notice. `work` has to start afresh, since images stay on their device.
///
/// A device that only lacked memory is tried again for the next work, and one that failed otherwise is not.
void withFallback(Queue& queue, std::vector<std::string>& notices, const std::function<void(Queue&)>& work);

/// This thread's queue on `device`, which is the queue's own or one that follows it. It takes over the progress.
Queue& queueOn(const Device& device, Queue& queue);

/// Has withFallback() pass over a device that failed at work outside it, and returns the notice of that.
std::string giveUp(const Device& device, const DeviceFailure& failure);

} // namespace flyaway
