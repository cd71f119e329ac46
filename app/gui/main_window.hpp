#pragma once

#include <QMainWindow>

#include "editing/view.hpp"
#include "gui/document/opener.hpp"

class QLabel;
class QStackedWidget;

namespace flyaway::gui {

class Banner;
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

    Workspace& workspace() { return space_; }
    /// Those of the photo that is shown now.
    Editor& editor() { return space_.editor(); }
    PreviewScheduler& previews() { return space_.previews(); }
    Engine& engine() { return space_.engine; }
    Opener& opener() { return opener_; }
    Saver& saver() { return saver_; }
    Canvas& canvas() { return *canvas_; }
    ToolBox& tools() { return *tools_; }

    void selectSubject();
    BatchWindow* showBatch();
    void showReview(const std::filesystem::path& outputFolder);
    /// Asks for previews of the document as it is now.
    void solve();

protected:
    void closeEvent(QCloseEvent* event) override;
    /// Keys that no widget has a use for go to the tool.
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addPanels();
    void connectParts();
    void showWhatTheToolNeeds();
    void showHint();
    void showResult();
    void showBackdrop();
    void showDocument();
    void showTitleAndPage();

    Workspace space_;
    Saver saver_{space_};
    Opener opener_{space_};
    Canvas* canvas_;
    QStackedWidget* pages_;
    /// In place of a photo that cannot be read.
    QLabel* unreadable_;
    ToolBox* tools_;
    ViewBar* views_;
    Banner* banner_;
    StatusBar* status_;
    BatchWindow* batch_ = nullptr;
    /// What makes no sense without a photo.
    QList<QWidget*> documentWidgets_;
    /// Shows a touch-up while it is being painted.
    QTimer liveStroke_;
    bool showsStroke_ = false;
    Staging requestedStaging_ = Staging::None;
};

} // namespace flyaway::gui
