#pragma once

#include <QObject>
#include <QTimer>
#include <list>

#include "compute/workers.hpp"
#include "editing/previewer.hpp"

namespace flyaway::gui {

/// Runs the core on worker threads, and reports on the GUI thread.
class Engine : public QObject {
    Q_OBJECT

public:
    explicit Engine(const DeviceOptions& options);
    ~Engine() override;

    const Device& device() const { return device_; }

    /// Asks for previews of a document. The latest request wins.
    void request(const Document& document, const View& view);
    const FrameSources& previews() const { return previews_; }
    /// A pipeline for the document, which starts from what the previews have computed.
    Pipeline pipelineFor(const Document& document) const;

    /// Runs a task, such as opening or exporting. Tasks run one after another. What `work` returns is called on the
    /// GUI thread, unless the task failed or was cancelled.
    using Task = std::function<std::function<void()>(Queue&)>;
    void run(const QString& name, Task work);

    bool isSolving() const { return solving_; }
    bool hasTasks() const { return !tasks_.empty(); }
    /// For other threads: whether the editor has work under way.
    bool isBusy() const { return busy_; }
    /// Cancels the tasks, or if there are none the solve.
    void cancel();

signals:
    void previewsChanged();
    /// An empty name means that all work has ended.
    void progressed(const QString& name, double fraction);
    /// Why there is no matte, or empty if there is one. `expected` is true if it only lacks strokes.
    void solved(const QString& problem, bool expected);
    void failed(const QString& name, const QString& message);

private:
    struct Request {
        Document document;
        View view;
    };

    void startPending();
    void solve(Queue& queue, const Request& request, int number);
    void report(double fraction);
    void later(std::function<void()> call);

    Device device_;
    Previewer previewer_;
    FrameSources previews_;
    Pipeline settled_;
    Picture photo_;
    std::optional<Request> pending_;
    QTimer patience_;
    Job solve_;
    int solveNumber_ = 0;
    bool solving_ = false;
    std::list<std::pair<QString, std::stop_source>> tasks_;
    std::atomic<bool> busy_ = false;
    // Last, so that the threads end before what they use.
    Workers solver_{device_, 1};
    Workers taskRunner_{device_, 1};
};

} // namespace flyaway::gui
