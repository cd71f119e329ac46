#include "gui/batch/review_window.hpp"

#include <QAction>
#include <QFileDialog>
#include <QListView>
#include <QToolBar>
#include <QVBoxLayout>

#include "batch/review.hpp"
#include "gui/batch/thumbnails.hpp"
#include "gui/text.hpp"
#include "gui/widgets.hpp"

namespace flyaway::gui {
namespace {

constexpr QSize thumbnailSize{200, 150};

/// Selection would otherwise colour the very picture that is being judged.
QIcon untinted(const QPixmap& picture) {
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    return icon;
}

} // namespace

class ReviewWindow::Model : public QAbstractListModel {
public:
    Model(const Device& device, const Journal& journal, QWidget* parent)
        : QAbstractListModel(parent),
          entries(journal.latest()),
          verdicts(readVerdicts(journal)),
          thumbnails(device, thumbnailSize, parent->devicePixelRatio()),
          folder_(journal.outputFolder()) {
        connect(&thumbnails, &Thumbnails::ready, this, [this] { changed(); });
    }

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(entries.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const JournalEntry& entry = entries[index.row()];
        const auto verdict = verdicts.find(entry.name);
        const bool judged = verdict != verdicts.end();
        if (role == Qt::DecorationRole) return untinted(thumbnails.of(pictureOf(entry)));
        if (role == Qt::ForegroundRole && judged)
            return verdict->second ? QColor(130, 215, 140) : QColor(242, 140, 125);
        if (role != Qt::DisplayRole) return {};
        QString figures = ReviewWindow::tr("unsure %1").arg(entry.unsureness, 0, 'f', 1);
        if (entry.moved >= 0) figures += ReviewWindow::tr(", moved %1%").arg(100 * entry.moved, 0, 'f', 1);
        return (judged ? verdict->second ? "✓ " : "✗ " : "") + toQt(entry.name) + "\n" + figures;
    }

    /// The output that shows the result best.
    std::string pictureOf(const JournalEntry& entry) const {
        for (const Output output : {Output::Cutout, Output::Composite, Output::Alpha}) {
            const auto found = std::ranges::find(entry.files, output, &JournalEntry::File::output);
            if (found != entry.files.end()) return folder_ / found->name;
        }
        return folder_ / entry.photo;
    }

    void sortBy(int order) {
        beginResetModel();
        std::ranges::sort(entries, {}, &JournalEntry::name);
        if (order < 2)
            std::ranges::stable_sort(entries, std::greater{},
                                     order == 0 ? &JournalEntry::unsureness : &JournalEntry::moved);
        endResetModel();
    }

    void changed() {
        if (!entries.empty()) emit dataChanged(index(0), index(rowCount() - 1), {Qt::DecorationRole});
    }

    std::vector<JournalEntry> entries;
    Verdicts verdicts;
    mutable Thumbnails thumbnails;

private:
    std::filesystem::path folder_;
};

ReviewWindow::ReviewWindow(const Device& device, std::shared_ptr<Journal> journal, QWidget* parent)
    : QWidget(parent, Qt::Window),
      journal_(std::move(journal)),
      model_(new Model(device, *journal_, this)),
      sheet_(new QListView),
      counts_(plainLabel({}, "quiet")) {
    setWindowTitle(tr("Review of %1").arg(toQt(journal_->outputFolder())));
    sheet_->setAccessibleName(tr("Results"));
    sheet_->setViewMode(QListView::IconMode);
    sheet_->setMovement(QListView::Static);
    sheet_->setResizeMode(QListView::Adjust);
    sheet_->setIconSize(thumbnailSize);
    sheet_->setUniformItemSizes(true);
    sheet_->setGridSize(thumbnailSize + QSize(16, 3 * fontMetrics().height()));
    sheet_->setTextElideMode(Qt::ElideMiddle);
    sheet_->setSelectionMode(QListView::ExtendedSelection);
    sheet_->setModel(model_);

    auto* order = new QComboBox;
    order->setAccessibleName(tr("Order"));
    order->addItems({tr("Least sure first"), tr("Furthest from its mask first"), tr("By name")});
    const auto sort = [this](int index) {
        model_->sortBy(index);
        sheet_->selectionModel()->setCurrentIndex(model_->index(0), QItemSelectionModel::ClearAndSelect);
        sheet_->setFocus();
    };
    const auto edit = [this] {
        if (sheet_->currentIndex().isValid()) emit editWanted(journal_, model_->entries[sheet_->currentIndex().row()]);
    };
    auto* bar = new QToolBar;
    bar->addWidget(order);
    bar->addSeparator();
    bar->addAction(tr("Accept (A)"), Qt::Key_A, this, [this] { judge(true); });
    bar->addAction(tr("Reject (R)"), Qt::Key_R, this, [this] { judge(false); });
    bar->addAction(tr("Open in Editor"), Qt::Key_Return, this, edit);
    bar->addSeparator();
    bar->addAction(tr("Save Accepted List…"), QKeySequence::Save, this, &ReviewWindow::saveAccepted);
    auto* column = new QVBoxLayout(this);
    column->addWidget(bar);
    column->addWidget(sheet_);
    column->addWidget(counts_);
    resize(930, 680);
    connect(order, &QComboBox::currentIndexChanged, this, sort);
    connect(sheet_, &QListView::doubleClicked, this, edit);
    sort(0);
    showCounts();
}

void ReviewWindow::refresh(const JournalEntry& entry) {
    // The fix may be another folder's.
    const Journal::Entries history = journal_->historyOf(entry.name);
    const auto found = std::ranges::find(model_->entries, entry.name, &JournalEntry::name);
    if (found == model_->entries.end() || history.front()->written != entry.written) return;
    *found = entry;
    model_->thumbnails.forget(model_->pictureOf(entry));
    if (!journal_->verdictOn(entry).has_value()) model_->verdicts.erase(entry.name);
    model_->changed();
    showCounts();
}

void ReviewWindow::judge(bool accepted) {
    try {
        for (const QModelIndex& index : sheet_->selectionModel()->selectedIndexes()) {
            const JournalEntry& entry = model_->entries[index.row()];
            journal_->judge(entry, accepted);
            model_->verdicts[entry.name] = accepted;
        }
    } catch (const Error& failure) {
        ask(this, QMessageBox::Warning, tr("The verdict was not saved."), failure.what());
    }
    model_->changed();
    if (const int next = sheet_->currentIndex().row() + 1; next < model_->rowCount()) {
        sheet_->selectionModel()->setCurrentIndex(model_->index(next), QItemSelectionModel::ClearAndSelect);
    }
    showCounts();
}

void ReviewWindow::saveAccepted() {
    const QString path = QFileDialog::getSaveFileName(
        this, tr("Save Accepted List"), toQt(journal_->outputFolder() / "accepted.txt"), tr("Text (*.txt)"));
    try {
        if (!path.isEmpty()) writeAccepted(toPath(path), model_->verdicts);
    } catch (const Error& failure) {
        ask(this, QMessageBox::Warning, tr("The list was not saved."), failure.what());
    }
}

void ReviewWindow::showCounts() {
    const auto accepted = std::ranges::count(model_->verdicts, true, &Verdicts::value_type::second);
    counts_->setText(model_->entries.empty() ? tr("No batch has written to this folder.")
                                             : tr("%1 photos, %2 accepted, %3 rejected. Double-click one to mend it.")
                                                   .arg(model_->rowCount())
                                                   .arg(accepted)
                                                   .arg(std::ssize(model_->verdicts) - accepted));
}

} // namespace flyaway::gui
