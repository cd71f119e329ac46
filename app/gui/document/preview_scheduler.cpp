#include "gui/document/preview_scheduler.hpp"

#include <QPointer>

#include "flyaway/fallback.hpp"
#include "gui/text.hpp"

namespace flyaway::gui {

/// One request, as the solver's thread works on it.
struct PreviewScheduler::Solve {
    Engine& engine;
    QPointer<PreviewScheduler> scheduler;
    std::shared_ptr<Previewer> previewer;
    int number;

    /// On the GUI thread, if the photo is still open. `latest` is false once a newer solve has started.
    void post(std::function<void(PreviewScheduler&, bool latest)> call) const {
        QMetaObject::invokeMethod(
            &engine,
            [to = scheduler, own = number, call = std::move(call)] {
                if (to) call(*to, to->latest_ == own);
            },
            Qt::QueuedConnection);
    }

    void show(const std::shared_ptr<const Preview>& preview, bool settled) const {
        post([preview, settled, own = previewer](PreviewScheduler& to, bool latest) {
            if (to.previewer_ != own) return; // It was released meanwhile.
            to.sources_ = settled ? FrameSources{preview} : FrameSources{to.sources_.settled, preview};
            emit to.sourcesChanged();
            if (latest) to.startPending();
        });
    }

    void run(Queue& queue, const Document& document, const View& view) const {
        QString problem;
        bool expected = false;
        std::vector<std::string> notices;
        try {
            Queue& usual = previewer->device() != nullptr ? queueOn(*previewer->device(), queue) : queue;
            withFallback(usual, notices, [&](Queue& able) {
                previewer->update(able, document, view, std::bind_front(&Solve::show, this));
            });
        } catch (const MissingLabels& missing) {
            problem =
                missing.missing == Label::Foreground
                    ? tr("Press Select Subject, click an object (W), or paint on it with the foreground brush (F).")
                    : tr("Now paint a stroke on the background (B), or drag a box around the subject (M).");
            expected = true;
        } catch (const Cancelled&) {
            problem = tr("Stopped, so the preview is out of date. Press F5 to go on.");
            expected = true;
        } catch (const std::exception& failure) {
            problem = QString::fromStdString(messageOf(failure));
        }
        post([problem, expected, notices, results = Results{previewer->pipeline(), previewer->device()}](
                 PreviewScheduler& to, bool latest) {
            if (!notices.empty()) emit to.changedDevice(joined(notices));
            if (!latest) return;
            to.results_ = results;
            if (to.pending_) return to.startPending();
            to.patience_.stop();
            to.setSolving(false);
            emit to.solved(problem, expected);
        });
    }
};

PreviewScheduler::PreviewScheduler(Engine& engine) : engine_(engine) {
    // A solve gets this long to show something. If every move of a slider cancelled it, nothing ever would.
    patience_.setSingleShot(true);
    patience_.setInterval(250);
    connect(&patience_, &QTimer::timeout, this, &PreviewScheduler::startPending);
}

PreviewScheduler::~PreviewScheduler() {
    job_.cancel();
    if (solving_) engine_.countSolving(false);
}

void PreviewScheduler::request(const Document& document, const View& view) {
    document_ = document;
    view_ = view;
    pending_ = true;
    if (!patience_.isActive()) startPending();
}

void PreviewScheduler::startPending() {
    patience_.stop();
    if (!std::exchange(pending_, false)) return;
    job_.cancel();
    patience_.start();
    const Solve solve{engine_, this, previewer_, ++latest_};
    const auto listener = [solve](float fraction) {
        solve.post([fraction](PreviewScheduler& to, bool latest) {
            if (latest) emit to.progressed(fraction);
        });
    };
    job_ = engine_.solver().submit(
        [solve, document = document_, view = view_](Queue& queue) { solve.run(queue, document, view); }, listener);
    setSolving(true);
}

void PreviewScheduler::setSolving(bool solving) {
    if (std::exchange(solving_, solving) != solving) engine_.countSolving(solving);
    emit progressed(0);
}

void PreviewScheduler::cancel() {
    pending_ = false;
    patience_.stop();
    job_.cancel();
    // A solve that has not started yet will never report.
    engine_.solver().submit([solve = Solve{engine_, this, nullptr, latest_}](Queue&) {
        solve.post([](PreviewScheduler& to, bool latest) {
            if (latest) to.setSolving(false);
        });
    });
}

void PreviewScheduler::release() {
    pending_ = false;
    patience_.stop();
    std::exchange(job_, {}).cancel();
    ++latest_;
    previewer_ = std::make_shared<Previewer>();
    sources_ = {};
    results_ = {};
    document_ = {};
    setSolving(false);
}

bool PreviewScheduler::leaveDevice(const DeviceFailure& failure) {
    if (device().next() == nullptr) return false;
    emit changedDevice(QString::fromStdString(giveUp(device(), failure)));
    sources_ = {};
    pending_ = true;
    startPending();
    return true;
}

} // namespace flyaway::gui
