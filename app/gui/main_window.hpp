#pragma once

#include <QMainWindow>

#include "gui/engine.hpp"
#include "gui/files.hpp"

class QStackedWidget;

namespace flyaway::gui {

class BatchWindow;
class Canvas;
class StatusBar;
class ToolBox;
class ViewBar;

/// Puts the editor's parts together.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(const DeviceOptions& options);
    ~MainWindow() override;

    Editor& editor() { return editor_; }
    Engine& engine() { return engine_; }
    Files& files() { return files_; }
    Canvas& canvas() { return *canvas_; }

    BatchWindow* showBatch();
    void showReview(const std::filesystem::path& outputFolder);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeWelcome();
    void addPanels();
    void addFileMenu();
    void addEditMenu();
    void connectParts();
    void showResult();
    void showDocument();
    void solve();

    Editor editor_;
    Engine engine_;
    Files files_;
    Canvas* canvas_;
    QStackedWidget* pages_;
    ToolBox* tools_;
    ViewBar* views_;
    StatusBar* status_;
    BatchWindow* batch_ = nullptr;
    /// What makes no sense without a photo.
    QList<QWidget*> documentWidgets_;
    QList<QAction*> documentActions_;
    /// Shows a touch-up while it is being painted.
    QTimer liveStroke_;
    bool requestedComposite_ = false;
};

} // namespace flyaway::gui
