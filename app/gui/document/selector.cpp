#include "gui/document/selector.hpp"

#include <QPointer>

#include "flyaway/fallback.hpp"
#include "flyaway/models.hpp"
#include "flyaway/pipeline.hpp"
#include "gui/text.hpp"
#include "selection/subject_search.hpp"

namespace flyaway::gui {

/// The worker's own, but for `urgent`. It may use it for a moment after the photo has been closed.
struct Selector::Search {
    std::optional<SubjectSearch> search;
    const Device* device = nullptr;
    /// Whether the user is waiting for an answer.
    std::atomic<bool> urgent = false;

    SubjectSearch& on(Queue& queue, const Photo& photo, const std::filesystem::path& models) {
        if (device == &queue.device()) return *search;
        device = nullptr;
        search.emplace(queue, openFinder(models), Pipeline(Document{photo}).encodedPhoto(queue));
        device = &queue.device();
        return *search;
    }

    /// Has the queue's work pause, now and after each of its steps, while a preview is being solved.
    /// Never beside a task, which may be waiting for the weights that this work is loading.
    void giveWay(Queue& queue, Engine& engine, const Progress::Listener& listener) const {
        const auto hold = [this, &engine, listener, stop = queue.progress().stopToken()](float fraction) {
            if (device == nullptr) listener(fraction);
            while (engine.isBusy() && !engine.tasks().isBusy() && !urgent && !stop.stop_requested())
                std::this_thread::sleep_for(std::chrono::milliseconds(5));
        };
        queue.progress() = Progress(queue.progress().stopToken(), hold);
        hold(0);
        queue.progress().throwIfStopped();
    }
};

Selector::Selector(Engine& engine, Editor& editor)
    : engine_(engine), editor_(editor), search_(std::make_shared<Search>()) {
    const auto resume = [this] {
        if (held_ && !editor_.isPainting()) std::exchange(held_, {})();
    };
    connect(&editor, &Editor::changed, this, resume, Qt::QueuedConnection);
    connect(&editor, &Editor::painted, this, resume, Qt::QueuedConnection);
}

Selector::~Selector() {
    job_.cancel();
}

void Selector::prepare() {
    if (encoding_ == Encoding::Unwanted && editor_.isOpen() && engine_.models.seemsComplete())
        encoding_ = Encoding::Wanted;
    startNext();
}

void Selector::rest() {
    point({});
    if (isBusy() || encoding_ != Encoding::Wanted) return;
    encoding_ = Encoding::Unwanted;
    abandon();
}

void Selector::release() {
    abandon();
    encoding_ = Encoding::Unwanted;
    search_ = std::make_shared<Search>();
}

void Selector::abandon() {
    job_.cancel();
    ++latest_;
    running_ = false;
    held_ = nullptr;
}

void Selector::request(Request request) {
    requests_.push_back(std::move(request));
    startNext();
    emit changed();
    emit busyChanged();
}

void Selector::endRequest() {
    requests_.pop_front();
    emit busyChanged();
}

void Selector::cancel() {
    if (!isBusy()) return;
    requests_.clear();
    abandon();
    startNext();
    emit changed();
    emit busyChanged();
}

void Selector::point(const std::optional<Pick>& pick) {
    if (pick == pointed_) return;
    pointed_ = pick;
    pointedIsNew_ = pick.has_value();
    if (!pick) highlight_ = {};
    startNext();
}

void Selector::startNext() {
    search_->urgent = isBusy() || encoding_ == Encoding::Done;
    if (running_ || !editor_.isOpen()) return;
    if (isBusy()) {
        answerRequest();
    } else if (encoding_ == Encoding::Wanted) {
        // Nobody has asked, so a failure waits to be told until somebody does.
        run([](Queue&, SubjectSearch&) { return [] {}; }, [this](const QString&) { encoding_ = Encoding::Unwanted; });
    } else if (encoding_ == Encoding::Done && std::exchange(pointedIsNew_, false)) {
        answerCursor();
    }
}

void Selector::answerRequest() {
    const Request request = requests_.front();
    const Picks before = picksInUse(editor_.document());
    const auto work = [this, request, before](Queue& queue, SubjectSearch& search) {
        Picks picks = request.effect == Request::Effect::ReplacesAll ? Picks() : before;
        const bool replaces = request.effect == Request::Effect::ReplacesLast && !picks.empty();
        if (replaces) picks.pop_back();
        if (picks.empty() && request.pick.takesAway) throw NoSubject("nothing is selected to take it from");
        picks.push_back(replaces ? request.pick : search.narrowed(queue, picks, request.pick));
        return [=, this, mask = search.find(queue, picks).mask] {
            Document changed = editor_.document();
            // After an undo in the meantime it is answered again, for the selection as it is now.
            if (picksInUse(changed) != before) return;
            setSelection(changed, picks, mask);
            editor_.change(changed, request.name);
            endRequest();
        };
    };
    run(work, [this, name = request.name](const QString& cause) {
        endRequest();
        emit noticed(tr("%1: %2%3").arg(name, cause, cause.endsWith('.') ? "" : "."));
    });
}

void Selector::answerCursor() {
    const auto work = [this, pick = *pointed_, picks = picksInUse(editor_.document())](Queue& queue,
                                                                                       SubjectSearch& search) {
        return [this, logits = search.objectOf(queue, search.narrowed(queue, picks, pick)).logits] {
            if (pointed_) highlight_ = logits;
        };
    };
    run(work, [this](const QString&) { highlight_ = {}; });
}

void Selector::run(const Work& work, const std::function<void(const QString&)>& failed) {
    running_ = true;
    const auto arrive = [self = QPointer(this), number = ++latest_](const std::function<void()>& then,
                                                                    const Notices& notices, bool encoded) {
        if (!self || self->latest_ != number) return;
        if (!notices.empty()) emit self->noticed(joined(notices));
        if (encoded) self->encoding_ = Encoding::Done;
        self->held_ = [selector = self.data(), then] {
            then();
            selector->running_ = false;
            selector->startNext();
            emit selector->changed();
        };
        if (!self->editor_.isPainting()) std::exchange(self->held_, {})();
    };
    const auto tell = [self = QPointer(this), &engine = engine_](float fraction) {
        QMetaObject::invokeMethod(&engine, [self, fraction] {
            if (!self) return;
            self->progress_ = fraction;
            if (self->isBusy()) emit self->busyChanged();
        });
    };
    job_ = engine_.finder().submit([work, failed, arrive, tell, &engine = engine_, shared = search_,
                                    photo = editor_.document().photo, models = engine_.models.folder()](Queue& queue) {
        std::function<void()> then;
        Notices notices;
        try {
            shared->giveWay(queue, engine, tell);
            withFallback(shared->device != nullptr ? queueOn(*shared->device, queue) : queue, notices,
                         [&](Queue& able) { then = work(able, shared->on(able, photo, models)); });
        } catch (const std::exception& failure) {
            then = [failed, cause = QString::fromStdString(messageOf(failure))] { failed(cause); };
        }
        QMetaObject::invokeMethod(
            &engine, [=, encoded = shared->device != nullptr] { arrive(then, notices, encoded); },
            Qt::QueuedConnection);
    });
}

} // namespace flyaway::gui
