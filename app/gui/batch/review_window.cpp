#include "gui/batch/review_window.hpp"

#include <QColorDialog>
#include <QFileDialog>
#include <QPushButton>
#include <QSettings>
#include <QShortcut>
#include <QSplitter>
#include <QVBoxLayout>

#include "gui/batch/contact_sheet.hpp"
#include "gui/batch/loupe.hpp"
#include "gui/batch/review_model.hpp"
#include "gui/qimage.hpp"
#include "gui/text.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {
namespace {

constexpr std::array pictureSides{180, 270, 420};
enum Background { Checkerboard, Black, Grey, White, OwnColour };

QColor ownColour() {
    return QSettings().value("review/colour", "#d6247c").toString();
}

QBrush brushOf(int background) {
    return std::array<QBrush, 5>{checkerboard(8), Qt::black, QColor(128, 128, 128), Qt::white, ownColour()}.at(
        background);
}

} // namespace

ReviewWindow::ReviewWindow(const Device& device, std::shared_ptr<Journal> journal, QWidget* parent)
    : QWidget(parent, Qt::Window),
      journal_(std::move(journal)),
      model_(new ReviewModel(journal_)),
      sheet_(new ContactSheet(device)),
      loupe_(new Loupe(device)),
      counts_(plainLabel({}, "quiet")) {
    setWindowTitle(tr("Review of %1").arg(toQt(journal_->outputFolder())));
    model_->setParent(this);
    sheet_->setModel(model_);
    counts_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(sheet_->selectionModel(), &QItemSelectionModel::currentChanged, this, &ReviewWindow::showCurrent);
    connect(sheet_, &ContactSheet::aimed, loupe_, &Loupe::aimAt);
    connect(sheet_, &ContactSheet::currentOpened, this, &ReviewWindow::edit);
    connect(loupe_, &Loupe::moved, sheet_, [this] { sheet_->markPart(loupe_->shownPart()); });

    auto* halves = new QSplitter;
    halves->addWidget(sheet_);
    halves->addWidget(loupe_);
    halves->setStretchFactor(0, 1);
    halves->setHandleWidth(6);
    halves->setSizes({890, 400});
    auto* column = new QVBoxLayout(this);
    column->addLayout(makeChoices());
    column->addWidget(halves, 1);
    column->addLayout(makeButtons());
    resizeWithinScreen(*this, {1320, 720});
    sheet_->setFocus();
    showCounts();
}

QHBoxLayout* ReviewWindow::makeChoices() {
    auto* row = new QHBoxLayout;
    // `apply` is called now, and whenever the choice changes.
    const auto add = [&](const QString& label, const QStringList& items, int first,
                         const std::function<void(int)>& apply) {
        auto* list = new QComboBox;
        list->setAccessibleName(label);
        list->setFocusPolicy(Qt::TabFocus);
        list->addItems(items);
        list->setCurrentIndex(std::clamp(first, 0, list->count() - 1));
        row->addWidget(plainLabel(label, "quiet"));
        row->addWidget(list);
        row->addSpacing(12);
        apply(list->currentIndex());
        connect(list, &QComboBox::currentIndexChanged, this, apply);
        return list;
    };
    const auto orders = model_->orders();
    QStringList names;
    for (const auto& order : orders) names << order.label;
    add(tr("Order"), names, 0, [this, orders](int index) {
        model_->sortBy(orders.at(index));
        goTo(0);
    });
    if (const auto outputs = model_->pictureOutputs(); outputs.size() > 1) {
        names.clear();
        for (const Output output : outputs) names << translated(kindOf(output).label);
        add(tr("Show"), names, 0, [this, outputs](int index) {
            model_->showOutput(outputs.at(index));
            showCurrent();
        });
    }

    const QSettings stored;
    const auto showBackground = [this](int index) {
        sheet_->setBackground(brushOf(index));
        loupe_->setBackground(brushOf(index));
        QSettings().setValue("review/background", index);
    };
    QComboBox* background =
        add(tr("Background"), {tr("Checkerboard"), tr("Black"), tr("Grey"), tr("White"), tr("Colour…")},
            stored.value("review/background").toInt(), showBackground);
    background->setToolTip(tr("What shows through a cut-out here. The files stay as they are (K)"));
    connect(background, &QComboBox::activated, this, [this, showBackground](int index) {
        if (index != OwnColour) return;
        if (const QColor colour = QColorDialog::getColor(ownColour(), this, tr("Colour")); colour.isValid())
            QSettings().setValue("review/colour", colour.name());
        showBackground(index);
    });
    new QShortcut(Qt::Key_K, this, [background] {
        background->setCurrentIndex((background->currentIndex() + 1) % background->count());
    });
    add(tr("Thumbnails"), {tr("Small"), tr("Medium"), tr("Large")}, stored.value("review/size", 1).toInt(),
        [this](int index) {
            sheet_->setPictureSide(pictureSides.at(index));
            QSettings().setValue("review/size", index);
        });
    row->addStretch();
    row->addWidget(plainLabel(tr("Loupe at 100%"), "quiet"));
    return row;
}

QHBoxLayout* ReviewWindow::makeButtons() {
    auto* row = new QHBoxLayout;
    row->addWidget(counts_, 1);
    const auto add = [&](const QString& text, const QKeySequence& key, const std::function<void()>& act) {
        auto* button = new QPushButton(text);
        button->setFocusPolicy(Qt::TabFocus);
        button->setToolTip(key.toString(QKeySequence::NativeText));
        button->setEnabled(model_->rowCount() > 0);
        row->addWidget(button);
        connect(button, &QPushButton::clicked, this, act);
        new QShortcut(key, button, act);
        return button;
    };
    add(tr("Save Accepted List…"), QKeySequence::Save, [this] { saveAccepted(); });
    row->addSpacing(16);
    add(tr("Mend in Editor"), {}, [this] { edit(); })->setToolTip(tr("Enter, or a double click"));
    add(tr("Reject (R)"), Qt::Key_R, [this] { judge(false); });
    add(tr("Accept (A)"), Qt::Key_A, [this] { judge(true); })->setObjectName("primary");
    return row;
}

void ReviewWindow::goTo(int row) {
    if (row < model_->rowCount())
        sheet_->selectionModel()->setCurrentIndex(model_->index(row), QItemSelectionModel::ClearAndSelect);
    sheet_->setFocus();
}

void ReviewWindow::showCurrent() {
    if (const QModelIndex current = sheet_->currentIndex(); current.isValid())
        loupe_->showFile(toPath(current.data(ReviewModel::PicturePath).toString()));
}

void ReviewWindow::edit() {
    if (sheet_->currentIndex().isValid()) emit editWanted(journal_, model_->entryAt(sheet_->currentIndex().row()));
}

void ReviewWindow::refresh(const JournalEntry& entry) {
    const QModelIndex changed = model_->replace(entry);
    if (!changed.isValid()) return;
    for (const auto& file : entry.files) sheet_->forget(journal_->outputFolder() / file.name);
    if (changed == sheet_->currentIndex()) showCurrent();
    showCounts();
}

void ReviewWindow::judge(bool accepted) {
    try {
        for (const QModelIndex& index : sheet_->selectionModel()->selectedIndexes())
            model_->judge(index.row(), accepted);
        goTo(sheet_->currentIndex().row() + 1);
    } catch (const Error& failure) {
        ask(this, QMessageBox::Warning, tr("The verdict was not saved."), failure.what());
    }
    showCounts();
}

void ReviewWindow::saveAccepted() {
    const QString path = QFileDialog::getSaveFileName(
        this, tr("Save Accepted List"), toQt(journal_->outputFolder() / "accepted.txt"), tr("Text (*.txt)"));
    try {
        if (!path.isEmpty()) writeAccepted(toPath(path), model_->verdicts());
    } catch (const Error& failure) {
        ask(this, QMessageBox::Warning, tr("The list was not saved."), failure.what());
    }
}

void ReviewWindow::showCounts() {
    const Verdicts& verdicts = model_->verdicts();
    const auto accepted = std::ranges::count(verdicts, true, &Verdicts::value_type::second);
    counts_->setText(
        model_->rowCount() == 0
            ? tr("No batch has written to this folder.")
            : tr("%1 accepted, %2 rejected, %3 to go. Click a picture to aim the loupe, or double-click to mend it.")
                  .arg(accepted)
                  .arg(std::ssize(verdicts) - accepted)
                  .arg(model_->rowCount() - std::ssize(verdicts)));
}

} // namespace flyaway::gui
