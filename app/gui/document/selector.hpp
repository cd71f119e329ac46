#pragma once

#include <deque>

#include "gui/document/editor.hpp"
#include "gui/document/engine.hpp"
#include "selection/prompts.hpp"

namespace flyaway {
class SubjectSearch;
}

namespace flyaway::gui {

/// Answers clicks and the cursor on one photo, on the engine's thread for finding. Nothing else waits for that.
class Selector : public QObject {
    Q_OBJECT

public:
    Selector(Engine& engine, Editor& editor);
    ~Selector() override;

    /// Starts to encode the photo, if the models are there. That gives way to previews until a request needs it.
    void prepare();
    /// Stops that, unless a request is waiting.
    void rest();
    /// Lets go of the photo's pixels and features. Requests are kept for the next prepare().
    void release();

    struct Request {
        enum class Effect { Joins, ReplacesLast, ReplacesAll };

        Pick pick;
        Effect effect = Effect::Joins;
        /// Of its undo step.
        QString name;
    };
    /// They are answered in order, each with one step of the history.
    void request(Request request);
    const std::deque<Request>& requests() const { return requests_; }
    bool isBusy() const { return !requests_.empty(); }
    /// Of the encoding.
    double progress() const { return progress_; }
    void cancel();

    /// What a click would pick, or nothing. The latest wins.
    void point(const std::optional<Pick>& pick);
    /// That object's logits. It is empty until they are known.
    const Picture& highlight() const { return highlight_; }

signals:
    /// The highlight or the requests.
    void changed();
    /// Whether it is busy, or its progress.
    void busyChanged();
    /// A request came to nothing, or the device has changed.
    void noticed(const QString& text);

private:
    struct Search;
    /// Is called on the worker, and returns what to do on the GUI thread.
    using Work = std::function<std::function<void()>(Queue&, SubjectSearch&)>;

    void startNext();
    void answerRequest();
    void answerCursor();
    void run(const Work& work, const std::function<void(const QString&)>& failed);
    void abandon();
    void endRequest();

    Engine& engine_;
    Editor& editor_;
    std::shared_ptr<Search> search_;
    std::deque<Request> requests_;
    std::optional<Pick> pointed_;
    bool pointedIsNew_ = false;
    Picture highlight_;
    enum class Encoding { Unwanted, Wanted, Done } encoding_ = Encoding::Unwanted;
    double progress_ = 0;
    Job job_;
    bool running_ = false;
    int latest_ = 0;
    /// An answer that has to wait, since a change of the document would drop the stroke that is being painted.
    std::function<void()> held_;
};

} // namespace flyaway::gui
