#include "gui/batch/review_model.hpp"

#include "gui/text.hpp"

namespace flyaway::gui {
namespace {

constexpr std::array pictureKinds{Output::Cutout, Output::Composite, Output::Alpha, Output::Foreground, Output::Trimap};

const JournalEntry::File* fileOf(const JournalEntry& entry, Output output) {
    const auto found = std::ranges::find(entry.files, output, &JournalEntry::File::output);
    return found == entry.files.end() ? nullptr : &*found;
}

} // namespace

ReviewModel::ReviewModel(std::shared_ptr<Journal> journal)
    : journal_(std::move(journal)), entries_(journal_->latest()), verdicts_(readVerdicts(*journal_)) {}

std::vector<ReviewModel::Order> ReviewModel::orders() const {
    std::vector<Order> all{{tr("Least certain subject first"), &JournalEntry::doubt},
                           {tr("Most transparency first"), &JournalEntry::unsureness},
                           {tr("Most changed from its mask first"), &JournalEntry::moved},
                           {tr("By name")}};
    std::erase_if(all, [this](const Order& order) {
        return order.figure != nullptr &&
               std::ranges::none_of(entries_, [&](const JournalEntry& entry) { return entry.*order.figure >= 0; });
    });
    return all;
}

void ReviewModel::sortBy(const Order& order) {
    beginResetModel();
    sortedBy_ = order.figure;
    std::ranges::sort(entries_, {}, &JournalEntry::name);
    if (order.figure != nullptr) std::ranges::stable_sort(entries_, std::greater{}, order.figure);
    endResetModel();
}

std::vector<Output> ReviewModel::pictureOutputs() const {
    std::vector<Output> written;
    for (const Output output : pictureKinds) {
        if (std::ranges::any_of(entries_, [&](const JournalEntry& entry) { return fileOf(entry, output) != nullptr; }))
            written.push_back(output);
    }
    return written;
}

void ReviewModel::showOutput(Output output) {
    shown_ = output;
    if (!entries_.empty()) emit dataChanged(index(0), index(rowCount() - 1));
}

std::filesystem::path ReviewModel::pictureOf(const JournalEntry& entry) const {
    const JournalEntry::File* file = fileOf(entry, shown_);
    for (const Output output : pictureKinds) {
        if (file == nullptr) file = fileOf(entry, output);
    }
    return journal_->outputFolder() / (file != nullptr ? file->name : entry.photo);
}

void ReviewModel::judge(int row, bool accepted) {
    journal_->judge(entryAt(row), accepted);
    verdicts_[entryAt(row).name] = accepted;
    emit dataChanged(index(row), index(row));
}

QModelIndex ReviewModel::replace(const JournalEntry& entry) {
    const auto found = std::ranges::find(entries_, entry.name, &JournalEntry::name);
    if (found == entries_.end() || journal_->historyOf(entry.name).front()->written != entry.written) return {};
    *found = entry;
    if (!journal_->verdictOn(entry).has_value()) verdicts_.erase(entry.name);
    const QModelIndex changed = index(static_cast<int>(found - entries_.begin()));
    emit dataChanged(changed, changed);
    return changed;
}

QVariant ReviewModel::data(const QModelIndex& index, int role) const {
    const JournalEntry& entry = entryAt(index.row());
    if (role == Qt::DisplayRole) return toQt(entry.name);
    if (role == PicturePath) return toQt(pictureOf(entry));
    if (role == Accepted) return verdicts_.contains(entry.name) ? verdicts_.at(entry.name) : QVariant();
    if (role != Figure && role != Qt::ToolTipRole) return {};
    QStringList brief;
    QStringList whole{toQt(entry.name).toHtmlEscaped()};
    const auto add = [&](double JournalEntry::* figure, double toPercent, const QString& phrase,
                         const QString& sentence) {
        const double percent = entry.*figure * toPercent;
        if (percent < 0) return;
        if (figure == sortedBy_) brief << phrase.arg(percent, 0, 'f', 1);
        whole << sentence.arg(percent, 0, 'f', 1);
    };
    if (entry.isMended()) brief << tr("Mended");
    add(&JournalEntry::doubt, 100, tr("%1% doubt"), tr("The doubt that the right subject was found is %1%."));
    add(&JournalEntry::unsureness, 0.1, tr("%1% see-through"),
        tr("About %1% of the photo is partly transparent. That is hair, or else haze that wants a look."));
    add(&JournalEntry::moved, 100, tr("%1% off its mask"),
        tr("%1% of the subject differs from the mask that it started from."));
    return role == Figure ? brief.join(" · ") : "<p>" + whole.join("<br>") + "</p>";
}

} // namespace flyaway::gui
