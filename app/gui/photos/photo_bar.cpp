#include "gui/photos/photo_bar.hpp"

#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>

#include "gui/export/saver.hpp"
#include "gui/photos/copy_dialog.hpp"
#include "gui/photos/filmstrip.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {

PhotoBar::PhotoBar(Workspace& space, Saver& saver) : space_(space), saver_(saver), strip_(new Filmstrip(space)) {
    QLabel* count = plainLabel({}, "quiet");
    count->setAlignment(Qt::AlignCenter);
    auto* copy = new QPushButton(tr("Copy Settings…"));
    auto* exportAll = new QPushButton(tr("Export All…"));
    auto* side = new QVBoxLayout;
    side->setContentsMargins(10, 4, 10, 8);
    side->setSpacing(4);
    side->addWidget(count);
    for (QPushButton* button : {copy, exportAll}) {
        button->setFocusPolicy(Qt::TabFocus);
        side->addWidget(button);
    }
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(strip_, 1);
    row->addLayout(side);
    hide();

    connect(copy, &QPushButton::clicked, this, &PhotoBar::copySettings);
    connect(exportAll, &QPushButton::clicked, &saver, &Saver::showExportAllDialog);
    connect(strip_, &Filmstrip::closeWanted, this, [this](OpenPhoto* photo) { closePhotos({photo}); });
    connect(&space, &Workspace::statesChanged, this, [this, count, copy, exportAll] {
        const QList<OpenPhoto*>& photos = space_.photos();
        count->setText(tr("%1 of %2").arg(photos.indexOf(space_.current()) + 1).arg(photos.size()));
        for (QPushButton* button : {copy, exportAll}) button->setEnabled(space_.editor().isOpen());
    });
}

void PhotoBar::fill(QMenu& menu) {
    QAction* next = menu.addAction(tr("&Next Photo"), this, [this] { step(1); });
    QAction* previous = menu.addAction(tr("&Previous Photo"), this, [this] { step(-1); });
    next->setShortcuts({Qt::Key_PageDown, Qt::CTRL | Qt::Key_Right});
    previous->setShortcuts({Qt::Key_PageUp, Qt::CTRL | Qt::Key_Left});
    QAction* selectAll = menu.addAction(tr("Select &All"), QKeySequence::SelectAll, strip_, &Filmstrip::selectAll);
    menu.addSeparator();
    QAction* copy = menu.addAction(tr("Copy &Settings to Other Photos…"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, this,
                                   &PhotoBar::copySettings);
    QAction* exportAll =
        menu.addAction(tr("&Export All…"), Qt::CTRL | Qt::ALT | Qt::Key_E, &saver_, &Saver::showExportAllDialog);
    menu.addSeparator();
    QAction* closeSelected =
        menu.addAction(tr("&Close"), Qt::CTRL | Qt::Key_W, this, [this] { closePhotos(strip_->selectedPhotos()); });
    QAction* closeAll = menu.addAction(tr("Close A&ll"), Qt::CTRL | Qt::SHIFT | Qt::Key_W, this,
                                       [this] { closePhotos(space_.photos()); });
    menu.addSeparator();
    QAction* shown = menu.addAction(tr("&Filmstrip"), Qt::Key_F6);
    shown->setCheckable(true);
    shown->setChecked(true);
    strip_->addActions({copy, exportAll, selectAll, closeSelected, closeAll});

    const auto refresh = [=, this] {
        const bool several = space_.photos().size() > 1;
        for (QAction* action : {next, previous, selectAll, shown, closeAll}) action->setEnabled(several);
        for (QAction* action : {copy, exportAll}) action->setEnabled(several && space_.editor().isOpen());
        closeSelected->setEnabled(!space_.photos().empty());
        setVisible(several && shown->isChecked());
    };
    connect(&space_, &Workspace::statesChanged, this, refresh);
    connect(shown, &QAction::toggled, this, refresh);
    refresh();
}

void PhotoBar::step(int by) {
    if (OpenPhoto* photo = space_.photos().value(space_.photos().indexOf(space_.current()) + by)) space_.show(*photo);
}

void PhotoBar::copySettings() {
    const QPointer from(&space_.photo());
    const auto others = [&](QList<OpenPhoto*> photos) {
        photos.removeAll(from.data());
        return photos;
    };
    CopyDialog dialog(space_.document(), from->name(), static_cast<int>(others(strip_->selectedPhotos()).size()),
                      static_cast<int>(others(space_.photos()).size()), space_.window);
    if (dialog.exec() != QDialog::Accepted) return;
    const QList<OpenPhoto*> targets = others(dialog.isForAll() ? space_.photos() : strip_->selectedPhotos());
    space_.give(dialog.copy(), targets, tr("Copied settings"));
    space_.announce(targets.size() == 1 ? tr("Copied the settings to %1.").arg(targets.front()->name())
                                        : tr("Copied the settings to %1 photos.").arg(targets.size()));
}

void PhotoBar::closePhotos(const QList<OpenPhoto*>& photos) {
    const QList<QPointer<OpenPhoto>> asked(photos.begin(), photos.end());
    if (saver_.confirmDiscard(photos)) space_.close(stillOpen(asked));
}

} // namespace flyaway::gui
