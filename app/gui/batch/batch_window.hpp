#pragma once

#include <QTimer>
#include <QWidget>
#include <set>

#include "base/stopwatch.hpp"
#include "gui/batch/batch_model.hpp"

class QLabel;
class QProgressBar;
class QPushButton;

namespace flyaway::gui {

class BatchForm;
class BatchSettings;
class Engine;
class Workspace;

/// Plans a batch as its form is filled in, and runs it while the editor stays in use.
class BatchWindow : public QWidget {
    Q_OBJECT

public:
    BatchWindow(Workspace& space, Engine& engine, QWidget* parent);

    bool isRunning() const { return runner_ != nullptr; }
    const BatchModel& model() const { return model_; }

signals:
    void reviewWanted(const std::filesystem::path& outputFolder);

private:
    /// With `start`, it goes on to run the plan. Each run plans afresh, so a retry sees files that were mended.
    /// The photos whose paths are in `forced` may replace what is in their way.
    void plan(bool start, const std::set<std::string>& forced = {});
    /// The paths of the photos that failed because an output's name is taken.
    std::set<std::string> refused() const;
    void offerToReplace();
    void run(const BatchRequest& request);
    void saveReport();
    void showState();
    QString progressText() const;

    Engine& engine_;
    BatchForm* form_;
    BatchSettings* settings_;
    BatchModel model_;
    QLabel* status_;
    QProgressBar* bar_;
    QPushButton* start_;
    QPushButton* pause_;
    QPushButton* cancel_;
    QPushButton* report_;
    QPushButton* review_;
    QPushButton* replace_;
    QTimer typing_;
    QTimer ticker_;
    QString problem_;
    bool planning_ = false;
    int planNumber_ = 0;
    Job planJob_;
    /// The time worked, without pauses.
    double seconds_ = 0;
    Stopwatch sinceTick_;
    Workers planner_;
    std::unique_ptr<BatchRunner> runner_;
};

} // namespace flyaway::gui
