#include "gui/main_window.hpp"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QPushButton>
#include <QSettings>
#include <QStackedWidget>
#include <QUndoView>
#include <QVBoxLayout>

#include "gui/batch/batch_window.hpp"
#include "gui/batch/review_window.hpp"
#include "gui/help.hpp"
#include "gui/menus.hpp"
#include "gui/panels/banner.hpp"
#include "gui/panels/navigator.hpp"
#include "gui/panels/settings_panel.hpp"
#include "gui/panels/status_bar.hpp"
#include "gui/panels/welcome_page.hpp"
#include "gui/photos/photo_bar.hpp"
#include "gui/text.hpp"
#include "gui/theme.hpp"
#include "gui/tools/options_bar.hpp"
#include "gui/tools/select_tool.hpp"
#include "gui/tools/tool_bars.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {
namespace {

/// Returns whether any was open.
bool closePopups() {
    bool closed = false;
    while (QApplication::activePopupWidget() != nullptr && QApplication::activePopupWidget()->close()) closed = true;
    return closed;
}

} // namespace

MainWindow::MainWindow(const DeviceOptions& options)
    : space_(options, this),
      canvas_(new Canvas(space_)),
      pages_(new QStackedWidget),
      unreadable_(plainLabel({}, "problem")),
      tools_(new ToolBox(space_, *canvas_)),
      views_(new ViewBar(*canvas_)),
      banner_(new Banner(space_)),
      status_(new StatusBar(space_, *canvas_, *banner_)) {
    QWidget* container = createWindowContainer(canvas_);
    container->setAccessibleName(tr("Canvas"));
    container->setFocusPolicy(Qt::StrongFocus);
    pages_->addWidget(new WelcomePage(opener_));
    pages_->addWidget(container);
    pages_->addWidget(unreadable_);
    unreadable_->setAlignment(Qt::AlignCenter);
    unreadable_->setWordWrap(true);
    unreadable_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* photos = new PhotoBar(space_, saver_);
    auto* middle = new QWidget;
    auto* column = new QVBoxLayout(middle);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(pages_, 1);
    column->addWidget(banner_);
    column->addWidget(views_);
    column->addWidget(photos);
    setCentralWidget(middle);
    setStatusBar(status_);
    setAcceptDrops(true);

    auto* bar = new OptionsBar(space_, *tools_);
    auto* subjectButton = new QPushButton(icon("magic"), tr("Select Subject"));
    subjectButton->setToolTip(tr("Cut out the main subject (A)"));
    subjectButton->setFocusPolicy(Qt::TabFocus);
    connect(subjectButton, &QPushButton::clicked, this, &MainWindow::selectSubject);
    bar->insertWidget(bar->actions().front(), subjectButton);
    auto* spacer = new QWidget;
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    auto* exportButton = new QPushButton(tr("Export…"));
    exportButton->setObjectName("primary");
    exportButton->setFocusPolicy(Qt::TabFocus);
    connect(exportButton, &QPushButton::clicked, &saver_, &Saver::showExportDialog);
    bar->addWidget(spacer);
    bar->addWidget(exportButton);
    addToolBar(bar);
    addToolBar(Qt::LeftToolBarArea, tools_);
    documentWidgets_ = {bar, tools_, views_};

    new Menus(*this, space_);
    photos->fill(*menuBar()->addMenu(tr("&Photos")));
    tools_->fill(*menuBar()->addMenu(tr("&Tools")));
    views_->fill(*menuBar()->addMenu(tr("&View")));
    addPanels();
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    help->addAction(tr("&Guide"), QKeySequence::HelpContents, this, [this] { showManual(this, "guide.md"); });
    help->addAction(tr("Tools and &Shortcuts"), this, [this] { showManual(this, "tools.md"); });
    help->addAction(tr("&About Flyaway"), this, [this] { showAbout(this, previews().device()); });

    connectParts();
    showDocument();
    resizeWithinScreen(*this, {1360, 740});
    const QSettings stored;
    restoreGeometry(stored.value("window/geometry").toByteArray());
    restoreState(stored.value("window/state").toByteArray());
    qApp->installEventFilter(this);
}

MainWindow::~MainWindow() {
    // The widgets use the members, and would otherwise outlive them.
    for (QObject* part :
         std::initializer_list<QObject*>{&space_.histories(), &engine().tasks(), &space_, &saver_, canvas_})
        part->blockSignals(true);
    while (auto* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly)) delete child;
}

void MainWindow::addPanels() {
    QMenu* menu = menuBar()->addMenu(tr("&Window"));
    const auto add = [&](const char* name, const QString& title, QWidget* content) {
        auto* dock = new QDockWidget(title);
        dock->setObjectName(name);
        dock->setWidget(content);
        dock->setTitleBarWidget(new QWidget); // Its tab names it.
        content->setAccessibleName(title);
        addDockWidget(Qt::RightDockWidgetArea, dock);
        menu->addAction(dock->toggleViewAction());
        documentWidgets_ << content;
        return dock;
    };
    auto* panel = new SettingsPanel(space_);
    auto* history = new QUndoView(&space_.histories());
    history->setEmptyLabel(tr("Opened"));
    QDockWidget* settings = add("settings", tr("Settings"), panel);
    tabifyDockWidget(settings, add("history", tr("History"), history));
    add("navigator", tr("Navigator"), new Navigator(space_, *canvas_));
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    settings->raise();

    connect(panel, &SettingsPanel::resultEdited, this, &MainWindow::showResult);
    connect(panel, &SettingsPanel::backdropEdited, this, &MainWindow::showBackdrop);
    connect(panel, &SettingsPanel::backdropWanted, this, &MainWindow::showBackdrop);
    connect(panel, &SettingsPanel::backdropWanted, &opener_, &Opener::chooseBackdrop);
}

void MainWindow::connectParts() {
    connect(&space_, &Workspace::opened, this, [this] {
        showDocument();
        // Going through photos that have their guides, one wants to compare them in one view.
        const OpenPhoto& photo = space_.photo();
        const bool hasResult = space_.photos().size() > 1 && !photo.origin.guides.empty();
        if (!photo.wasShown && !hasResult) canvas_->changeView([](View& view) { view.mode = ViewMode::Overlay; });
        if (!photo.wasShown) showWhatTheToolNeeds();
    });
    connect(&space_, &Workspace::statesChanged, this, &MainWindow::showTitleAndPage);
    connect(&space_, &Workspace::changed, this, &MainWindow::solve);
    connect(&space_, &Workspace::noticed, status_, &StatusBar::notice);
    connect(&engine().tasks(), &TaskRunner::failed, this, [this](const QString& name, const QString& message) {
        ask(this, QMessageBox::Warning, tr("%1 failed.").arg(name), message);
    });
    connect(canvas_, &Canvas::dropped, &opener_, &Opener::openData);
    connect(canvas_, &Canvas::viewChanged, this, [this] {
        const Staging staging = canvas_->view().staging();
        if (staging != Staging::None && staging != requestedStaging_) solve();
    });
    connect(tools_, &ToolBox::chosen, this, [this] {
        showWhatTheToolNeeds();
        showHint();
    });
    liveStroke_.setSingleShot(true);
    connect(&liveStroke_, &QTimer::timeout, this, &MainWindow::solve);
    connect(&space_, &Workspace::painted, this, [this] {
        // A touch-up that is dropped has to leave the preview again.
        if ((editor().isTouchingUp() || (showsStroke_ && !editor().isPainting())) && !liveStroke_.isActive())
            liveStroke_.start(showsStroke_ ? 40 : 0);
    });
}

void MainWindow::showWhatTheToolNeeds() {
    const Tool::Group group = tools_->current().info.group;
    if (group == Tool::Group::TouchUps) showResult();
    if (group == Tool::Group::Scene) showBackdrop();
    // A path is drawn on the photo, and what it does has to show too.
    if (group == Tool::Group::Paths && canvas_->view().mode == ViewMode::Overlay)
        canvas_->changeView([](View& view) { view.mode = ViewMode::Tint; });
}

void MainWindow::showBackdrop() {
    canvas_->changeView([](View& view) {
        view.background = ViewBackground::Backdrop;
        if (view.mode != ViewMode::Split) view.mode = ViewMode::Cutout;
    });
}

void MainWindow::showResult() {
    if (canvas_->view().mode < ViewMode::Matte) canvas_->changeView([](View& view) { view.mode = ViewMode::Cutout; });
}

void MainWindow::showDocument() {
    const bool open = editor().isOpen();
    for (QWidget* widget : documentWidgets_) widget->setEnabled(open);
    showTitleAndPage();
    if (open) pages_->currentWidget()->setFocus();
    showHint();
}

void MainWindow::showHint() {
    if (!editor().isOpen()) return status_->setHint(tr("Open a photo, drop one here, or paste one."));
    const Tool::Info& tool = tools_->current().info;
    status_->setHint(tool.hint, tool.group == Tool::Group::Paths || tool.group == Tool::Group::Select);
}

void MainWindow::showTitleAndPage() {
    const OpenPhoto* photo = editor().isOpen() ? &space_.photo() : space_.current();
    unreadable_->setText(photo == nullptr || photo->isAwake() ? QString() : photo->problem);
    pages_->setCurrentIndex(photo == nullptr ? 0 : unreadable_->text().isEmpty() ? 1 : 2);
    setWindowTitle(photo != nullptr ? photo->name().replace("[*]", "[*][*]") + "[*] - Flyaway" : "Flyaway[*]");
    setWindowModified(photo != nullptr && photo->hasUnsavedWork());
}

void MainWindow::solve() {
    if (!editor().isOpen()) return;
    liveStroke_.stop();
    showsStroke_ = editor().isTouchingUp();
    requestedStaging_ = canvas_->view().staging();
    previews().request(editor().snapshot(), canvas_->view());
}

void MainWindow::selectSubject() {
    if (!selectMainSubject(space_)) return;
    tools_->choose("select");
    showResult();
}

BatchWindow* MainWindow::showBatch() {
    if (batch_ == nullptr) {
        batch_ = new BatchWindow(space_, engine(), this);
        connect(batch_, &BatchWindow::reviewWanted, this, &MainWindow::showReview);
    }
    bringToFront(*batch_);
    return batch_;
}

void MainWindow::showReview(const std::filesystem::path& outputFolder) {
    engine().tasks().run(tr("Opening"), [this, outputFolder](Queue&) {
        return [this, journal = std::make_shared<Journal>(std::filesystem::absolute(outputFolder))] {
            auto* review = new ReviewWindow(engine().device(), journal, this);
            review->setAttribute(Qt::WA_DeleteOnClose);
            connect(review, &ReviewWindow::editWanted, &opener_, &Opener::openFromBatch);
            connect(review, &ReviewWindow::editWanted, this, [this] { bringToFront(*this); });
            connect(&saver_, &Saver::fixSaved, review, &ReviewWindow::refresh);
            bringToFront(*review);
        };
    });
}

void MainWindow::closeEvent(QCloseEvent* event) {
    const bool batchMayStop = batch_ == nullptr || !batch_->isRunning() ||
                              ask(this, QMessageBox::Question, tr("A batch is running. Stop it and quit?"),
                                  tr("Starting it again later goes on where it stopped."),
                                  QMessageBox::Yes | QMessageBox::No) == QMessageBox::Yes;
    event->setAccepted(batchMayStop && saver_.confirmDiscard(space_.photos()));
    if (!event->isAccepted()) return;
    for (OpenPhoto* photo : space_.photos()) photo->autosave.discard();
    QSettings stored;
    stored.setValue("window/geometry", saveGeometry());
    stored.setValue("window/state", saveState());
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    if (!canvas_->handleKey(*event)) QMainWindow::keyPressEvent(event);
}

void MainWindow::keyReleaseEvent(QKeyEvent* event) {
    canvas_->handleKey(*event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
    opener_.openData(event->mimeData());
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    const bool press = event->type() == QEvent::MouseButtonPress || event->type() == QEvent::TabletPress;
    if (press && watched == canvas_) {
        // X11 does both by itself. On Wayland, the widgets never hear of a press on the canvas.
        if (closePopups()) return true;
        if (QWidget* focused = QApplication::focusWidget()) focused->clearFocus();
    }
    if (event->type() == QEvent::WindowDeactivate && watched == this) canvas_->setPanning(false);
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::KeyRelease) return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->key() != Qt::Key_Space || (watched != canvas_ && watched != windowHandle())) return false;
    // The space bar pans whenever the pointer is over the canvas, whatever has the focus, unless that takes text.
    const bool typing =
        focusWidget() != nullptr && focusWidget()->testAttribute(Qt::WA_InputMethodEnabled) && watched != canvas_;
    const bool overCanvas = watched == canvas_ || pages_->rect().contains(pages_->mapFromGlobal(QCursor::pos()));
    if (!key->isAutoRepeat()) canvas_->setPanning(event->type() == QEvent::KeyPress && overCanvas && !typing);
    return overCanvas && !typing;
}

} // namespace flyaway::gui
