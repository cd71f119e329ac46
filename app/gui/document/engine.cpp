#include "gui/document/engine.hpp"

namespace flyaway::gui {

Engine::Engine(const DeviceOptions& options) : device_(options) {
    // A solve gets this long to show something. If every move of a slider cancelled it, nothing ever would.
    patience_.setSingleShot(true);
    patience_.setInterval(250);
    connect(&patience_, &QTimer::timeout, this, &Engine::startPending);
}

Engine::~Engine() {
    for (const auto& [name, stop] : tasks_) stop.request_stop();
}

void Engine::later(std::function<void()> call) {
    QMetaObject::invokeMethod(this, std::move(call), Qt::QueuedConnection);
}

void Engine::request(const Document& document, const View& view) {
    pending_ = {document, view};
    if (document.photo.pixels != photo_) {
        photo_ = document.photo.pixels;
        previews_ = {};
        settled_ = {};
        patience_.stop();
    }
    if (!patience_.isActive()) startPending();
}

void Engine::startPending() {
    patience_.stop();
    if (!pending_) return;
    solve_.cancel();
    solving_ = true;
    patience_.start();
    const int number = ++solveNumber_;
    const auto listener = [this, number](float fraction) {
        later([this, number, fraction] {
            if (number == solveNumber_ && tasks_.empty()) report(fraction);
        });
    };
    solve_ =
        solver_.submit([this, number, request = *pending_](Queue& queue) { solve(queue, request, number); }, listener);
    pending_.reset();
    if (tasks_.empty()) report(0);
}

void Engine::solve(Queue& queue, const Request& request, int number) {
    const Picture photo = request.document.photo.pixels;
    const auto show = [&](const std::shared_ptr<const Preview>& preview, bool settled) {
        later([this, photo, preview, settled, number] {
            if (photo != photo_) return;
            previews_ = settled ? FrameSources{preview} : FrameSources{previews_.settled, preview};
            emit previewsChanged();
            if (number == solveNumber_) startPending();
        });
    };
    QString problem;
    bool expected = false;
    try {
        previewer_.update(queue, request.document, request.view, show);
    } catch (const MissingLabels& missing) {
        problem = missing.missing == Label::Foreground
                      ? tr("Paint a stroke on the subject with the foreground brush (F).")
                      : tr("Now paint a stroke on the background (B), or drag a box around the subject (M).");
        expected = true;
    } catch (const Cancelled&) {
        problem = tr("Stopped, so the preview is out of date. Press F5 to go on.");
        expected = true;
    } catch (const std::exception& failure) {
        problem = QString::fromStdString(messageOf(failure));
    }
    later([this, number, problem, expected, pipeline = previewer_.pipeline()] {
        if (number != solveNumber_) return;
        if (pipeline.document().photo.pixels == photo_) settled_ = pipeline;
        solving_ = false;
        startPending();
        if (solving_) return;
        report(0);
        emit solved(problem, expected);
    });
}

Pipeline Engine::pipelineFor(const Document& document) const {
    Pipeline pipeline = settled_;
    pipeline.setDocument(document);
    return pipeline;
}

void Engine::run(const QString& name, Task work) {
    const auto task = tasks_.emplace(tasks_.end(), name, std::stop_source());
    const auto job = [this, name, task, stop = task->second, work = std::move(work)](Queue& queue) {
        queue.progress() =
            Progress(stop.get_token(), [this](float fraction) { later([this, fraction] { report(fraction); }); });
        std::function<void()> then;
        try {
            queue.progress().throwIfStopped();
            then = work(queue);
        } catch (const Cancelled&) {
            then = nullptr;
        } catch (const std::exception& failure) {
            then = [this, name, message = messageOf(failure)] { emit failed(name, QString::fromStdString(message)); };
        }
        later([this, task, then] {
            tasks_.erase(task);
            report(0);
            if (then) then();
        });
    };
    taskRunner_.submit(job);
    report(0);
}

void Engine::report(double fraction) {
    busy_ = solving_ || !tasks_.empty();
    emit progressed(!tasks_.empty() ? tasks_.front().first : solving_ ? tr("Updating") : QString(), fraction);
}

void Engine::cancel() {
    for (const auto& [name, stop] : tasks_) stop.request_stop();
    if (!tasks_.empty()) return;
    pending_.reset();
    solve_.cancel();
    // A solve that has not started yet will never report.
    solver_.submit([this, number = solveNumber_](Queue&) {
        later([this, number] {
            solving_ = solving_ && number != solveNumber_;
            report(0);
        });
    });
}

} // namespace flyaway::gui
