#pragma once

#include <QTimer>

#include "editing/previewer.hpp"
#include "gui/document/engine.hpp"

namespace flyaway::gui {

/// Keeps one photo's previews up to date, on the engine's solver. The latest request wins.
class PreviewScheduler : public QObject {
    Q_OBJECT

public:
    explicit PreviewScheduler(Engine& engine);
    ~PreviewScheduler() override;

    void request(const Document& document, const View& view);
    void cancel();
    bool isSolving() const { return solving_; }
    bool hasCaches() const { return static_cast<bool>(document_.photo); }
    /// Lets go of all that it holds. The next request starts afresh.
    void release();

    const FrameSources& sources() const { return sources_; }
    /// Where the photo is worked on. It stays on a later device once it has needed one.
    const Device& device() const { return sources_.settled ? *sources_.settled->device : engine_.device(); }
    /// Makes the previews again on the next device. Returns false if there is none.
    bool leaveDevice(const DeviceFailure& failure);

    /// A pipeline with the results that were last settled, and the device that they lie on.
    struct Results {
        Pipeline pipeline;
        const Device* device = nullptr;
    };
    const Results& results() const { return results_; }

signals:
    void sourcesChanged();
    /// Also when solving starts or ends.
    void progressed(double fraction);
    /// Why there is no matte, or empty if there is one. `expected` is true if it only lacks strokes.
    void solved(const QString& problem, bool expected);
    void changedDevice(const QString& notice);

private:
    struct Solve;

    void startPending();
    void setSolving(bool solving);

    Engine& engine_;
    /// Only the solver's thread uses it, which may be for a moment after the photo has been closed.
    std::shared_ptr<Previewer> previewer_ = std::make_shared<Previewer>();
    FrameSources sources_;
    Results results_;
    Document document_;
    View view_;
    bool pending_ = false;
    QTimer patience_;
    Job job_;
    int latest_ = 0;
    bool solving_ = false;
};

} // namespace flyaway::gui
