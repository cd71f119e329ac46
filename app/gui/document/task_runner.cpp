#include "gui/document/task_runner.hpp"

#include "flyaway/fallback.hpp"
#include "gui/text.hpp"

namespace flyaway::gui {

void TaskRunner::later(std::function<void()> call) {
    QMetaObject::invokeMethod(this, std::move(call), Qt::QueuedConnection);
}

void TaskRunner::run(const QString& name, Task work, const Device* device, Failed whenFailed) {
    const auto task = tasks_.emplace(tasks_.end(), name, std::stop_source());
    worker_.submit([this, name, task, device, stop = task->second, work = std::move(work),
                    whenFailed = std::move(whenFailed)](Queue& queue) {
        queue.progress() =
            Progress(stop.get_token(), [this](float fraction) { later([this, fraction] { report(fraction); }); });
        std::function<void()> then;
        std::vector<std::string> notices;
        try {
            queue.progress().throwIfStopped();
            withFallback(device != nullptr ? queueOn(*device, queue) : queue, notices,
                         [&](Queue& able) { then = work(able); });
        } catch (const Cancelled&) {
            then = [whenFailed] {
                if (whenFailed) whenFailed({});
            };
        } catch (const std::exception& failure) {
            then = [this, name, whenFailed, message = QString::fromStdString(messageOf(failure))] {
                if (whenFailed) return whenFailed(message);
                emit failed(name, message);
            };
        }
        later([this, task, then, notices] {
            tasks_.erase(task);
            report(0);
            if (!notices.empty()) emit changedDevice(joined(notices));
            if (then) then();
        });
    });
    report(0);
}

void TaskRunner::report(double fraction) {
    busy_ = !tasks_.empty();
    emit progressed(fraction);
}

void TaskRunner::cancel() {
    for (const auto& [name, stop] : tasks_) stop.request_stop();
}

void TaskRunner::wait() const {
    while (isBusy())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents | QEventLoop::ExcludeUserInputEvents);
}

} // namespace flyaway::gui
