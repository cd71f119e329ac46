#pragma once

#include "gui/document/model_store.hpp"
#include "gui/document/task_runner.hpp"

namespace flyaway::gui {

/// The device and the worker threads, which all open photos share. It outlives them.
class Engine : public QObject {
    Q_OBJECT

public:
    explicit Engine(const DeviceOptions& options) : device_(options) {}

    /// The first choice. Work that it fails at goes on to Device::next().
    const Device& device() const { return device_; }
    TaskRunner& tasks() { return tasks_; }
    /// One thread, for previews.
    Workers& solver() { return solver_; }
    /// One thread, for autosaves.
    Workers& keeper() { return keeper_; }
    /// One thread, for the subject finder.
    Workers& finder() { return finder_; }

    /// A photo's previews have begun to be out of date, or have ceased to.
    void countSolving(bool solving) { photosSolving_ += solving ? 1 : -1; }
    /// For any thread: whether the editor has work under way.
    bool isBusy() const { return photosSolving_ > 0 || tasks_.isBusy(); }

    ModelStore models;

private:
    Device device_;
    std::atomic<int> photosSolving_ = 0;
    Workers solver_{device_, 1};
    Workers keeper_{device_, 1};
    TaskRunner tasks_{device_};
    /// Last, since its thread asks isBusy().
    Workers finder_{device_, 1};
};

} // namespace flyaway::gui
