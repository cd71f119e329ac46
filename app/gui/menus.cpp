#include "gui/menus.hpp"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMenuBar>
#include <QPointer>

#include "gui/canvas/canvas.hpp"
#include "gui/main_window.hpp"
#include "gui/preferences.hpp"
#include "gui/text.hpp"
#include "pipeline/document_parts.hpp"
#include "selection/sources.hpp"

namespace flyaway::gui {

Menus::Menus(MainWindow& window, Workspace& space)
    : QObject(&window), window_(window), space_(space), opener_(window.opener()), saver_(window.saver()) {
    addFileMenu();
    addEditMenu();
    enableActions();
    for (const auto signal : {&Workspace::opened, &Workspace::changed})
        connect(&space, signal, this, &Menus::enableActions);
}

void Menus::enableActions() {
    for (QAction* action : forDocuments_) action->setEnabled(space_.editor().isOpen());
    invertMask_->setEnabled(static_cast<bool>(space_.document().mask));
}

void Menus::addFileMenu() {
    QMenu* menu = window_.menuBar()->addMenu(tr("&File"));
    menu->addAction(tr("&Open…"), QKeySequence::Open, &opener_, &Opener::chooseAndOpen);
    menu->addAction(tr("Open a &Folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, &opener_, &Opener::chooseAndOpenFolder);
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : recentFiles())
            recent->addAction(QString(path).replace('&', "&&"), this, [this, path] { opener_.open(toPath(path)); });
        recent->setEnabled(!recent->isEmpty());
    });
    menu->addAction(tr("Open the Sample"), &opener_, &Opener::openSample);
    menu->addSeparator();
    const auto first = menu->actions().size();
    for (const Source source : allSources()) {
        if (const auto& form = kindOf(source).guide)
            menu->addAction(translated(form->importLabel), this, [this, source] { opener_.chooseAndImport(source); });
    }
    menu->actions().at(first)->setShortcut(Qt::CTRL | Qt::Key_I);
    menu->addSeparator();
    menu->addAction(tr("&Save Project"), QKeySequence::Save, this, [this] { saver_.save(false); });
    menu->addAction(tr("Save Project &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, [this] { saver_.save(true); });
    menu->addAction(tr("&Export…"), Qt::CTRL | Qt::Key_E, &saver_, &Saver::showExportDialog);
    menu->addAction(tr("Export &Cut-out As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, this,
                    [this] { saver_.chooseAndExport(Output::Cutout); });
    menu->addAction(tr("Export Matte As…"), this, [this] { saver_.chooseAndExport(Output::Alpha); });
    menu->addAction(tr("Export &Trimap As…"), this, [this] { saver_.chooseAndExport(Output::Trimap); });
    forDocuments_ += menu->actions().mid(first);
    menu->addSeparator();
    menu->addAction(tr("&Batch…"), Qt::CTRL | Qt::Key_B, &window_, &MainWindow::showBatch);
    menu->addAction(tr("Re&view a Batch…"), this, [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(&window_, tr("A Batch's Output Folder"));
            !folder.isEmpty())
            window_.showReview(toPath(folder));
    });
    menu->addSeparator();
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, &window_, &QWidget::close);
}

void Menus::addEditMenu() {
    QMenu* menu = window_.menuBar()->addMenu(tr("&Edit"));
    QAction* undo = space_.histories().createUndoAction(menu);
    QAction* redo = space_.histories().createRedoAction(menu);
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addActions({undo, redo});
    menu->addSeparator();
    menu->addAction(tr("&Paste a Photo"), QKeySequence::Paste, this,
                    [this] { opener_.openData(QApplication::clipboard()->mimeData()); });
    const auto first = menu->actions().size();
    menu->addAction(tr("&Copy the Cut-out"), QKeySequence::Copy, &saver_, &Saver::copyCutout);
    menu->addSeparator();
    menu->addAction(tr("Select Su&bject"), Qt::Key_A, &window_, &MainWindow::selectSubject);
    menu->addAction(tr("Convert to a Painted &Trimap"), this, [this] { adoptTrimap(); });
    const auto clear = [this](bool touchUps, const QString& name) {
        Document changed = space_.document();
        for (const DocumentPart& part : documentParts()) {
            if ((touchUps ? part.isTouchUp() : part.plane == &Document::labels) && changed.*part.plane)
                changed.*part.plane = part.blankPlane(changed.size());
        }
        space_.editor().change(changed, name);
    };
    menu->addAction(tr("Clear &Strokes"), this, [clear] { clear(false, tr("Clear strokes")); });
    menu->addAction(tr("Clear Touch-&ups"), this, [clear] { clear(true, tr("Clear touch-ups")); });
    invertMask_ = menu->addAction(tr("&Invert the Imported Mask"), this, [this] {
        Document changed = space_.document();
        WritablePicture inverted = changed.mask.copy();
        for (uint8_t& value : inverted.samples<uint8_t>()) value = 255 - value;
        changed.mask = std::move(inverted);
        space_.editor().change(changed, tr("Invert mask"));
    });
    menu->addSeparator();
    menu->addAction(tr("Save Settings as a Preset…"), &saver_, &Saver::savePreset);
    menu->addAction(tr("Load a Preset…"), &opener_, &Opener::loadPreset);
    menu->addSeparator();
    menu->addAction(tr("Update the Matte"), Qt::Key_F5, &window_, &MainWindow::solve);
    forDocuments_ += menu->actions().mid(first);
    forDocuments_.removeOne(invertMask_);
    menu->addAction(tr("Stop"), Qt::Key_Escape, this, [this] {
        if (!window_.canvas().sendKey(ToolKey::Escape)) space_.cancel();
    });
}

void Menus::adoptTrimap() {
    space_.runOnResults(tr("Converting"), [this, photo = QPointer(&space_.photo()),
                                           revision = space_.editor().revision()](Queue& queue, Pipeline& pipeline) {
        return [this, photo, revision, labels = queue.download(pipeline.trimap(queue).labels())] {
            if (photo != &space_.photo() || revision != photo->editor.revision()) return;
            Document changed = space_.document();
            changed.setTrimap(labels);
            space_.editor().change(changed, tr("Convert to trimap"));
        };
    });
}

} // namespace flyaway::gui
