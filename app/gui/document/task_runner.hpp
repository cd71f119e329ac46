#pragma once

#include <QObject>
#include <list>

#include "flyaway/workers.hpp"

namespace flyaway::gui {

/// Runs tasks, such as opening or exporting, one after another on a worker thread, and reports on the GUI thread.
class TaskRunner : public QObject {
    Q_OBJECT

public:
    explicit TaskRunner(const Device& device) : worker_(device, 1) {}
    ~TaskRunner() override { cancel(); }

    /// What it returns is called on the GUI thread, unless it failed or was cancelled. If the device fails, it is
    /// called again on the next.
    using Task = std::function<std::function<void()>(Queue&)>;
    /// Is told why a task failed, in place of failed(). The message is empty if it was cancelled.
    using Failed = std::function<void(const QString& message)>;
    /// `device` is where to start, if not on the first.
    void run(const QString& name, Task work, const Device* device = nullptr, Failed whenFailed = {});
    void cancel();
    /// Returns when all have ended. Meanwhile the window is drawn, and takes no input.
    void wait() const;

    /// For any thread.
    bool isBusy() const { return busy_; }
    /// Of the running task, or empty.
    QString name() const { return tasks_.empty() ? QString() : tasks_.front().first; }

signals:
    /// Also when one starts or ends.
    void progressed(double fraction);
    void failed(const QString& name, const QString& message);
    void changedDevice(const QString& notice);

private:
    void later(std::function<void()> call);
    void report(double fraction);

    std::list<std::pair<QString, std::stop_source>> tasks_;
    std::atomic<bool> busy_ = false;
    // Last, so that the thread ends before what it uses.
    Workers worker_;
};

} // namespace flyaway::gui
