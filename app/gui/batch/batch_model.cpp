#include "gui/batch/batch_model.hpp"

#include "gui/text.hpp"

namespace flyaway::gui {

using State = BatchResult::State;

BatchModel::BatchModel(const Device& device, qreal pixelRatio) : thumbnails_(device, thumbnailSize, pixelRatio) {
    connect(&thumbnails_, &Thumbnails::ready, this, [this] {
        if (!items_.empty()) emit dataChanged(index(0, 0), index(rowCount() - 1, 0), {Qt::DecorationRole});
    });
}

void BatchModel::setItems(std::vector<BatchItem> items) {
    beginResetModel();
    items_ = std::move(items);
    results_.assign(items_.size(), {});
    counts_ = {static_cast<int>(items_.size())};
    endResetModel();
}

void BatchModel::setResult(size_t row, const BatchResult& result) {
    --counts_.at(static_cast<size_t>(results_[row].state));
    ++counts_.at(static_cast<size_t>(result.state));
    results_[row] = result;
    emit dataChanged(index(static_cast<int>(row), 2), index(static_cast<int>(row), 2));
}

QString BatchModel::stateText(size_t row) const {
    const BatchResult& result = results_[row];
    if (result.state == State::Waiting && !items_[row].problem.empty()) return items_[row].problem.c_str();
    const std::array names{tr("Waiting"), tr("Working…"), tr("Done"), tr("Up to date"), tr("Failed"), tr("Cancelled")};
    return names.at(static_cast<size_t>(result.state)) +
           (result.message.empty() ? "" : (": " + result.message).c_str());
}

QVariant BatchModel::data(const QModelIndex& index, int role) const {
    const auto row = static_cast<size_t>(index.row());
    const BatchItem& item = items_[row];
    if (role == Qt::DecorationRole && index.column() == 0) return thumbnails_.of(item.photo);
    if (role == Qt::ForegroundRole && index.column() == 2 &&
        (results_[row].state == State::Failed || !item.problem.empty()))
        return QColor(242, 160, 140);
    if (role == Qt::ForegroundRole && index.column() == 2 && results_[row].state == State::Done)
        return QColor(130, 215, 140);
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
    const std::filesystem::path guide = item.guide;
    const QString text = index.column() == 0   ? toQt(item.name)
                         : index.column() == 1 ? toQt(role == Qt::DisplayRole ? guide.filename() : guide)
                                               : stateText(row);
    return role == Qt::DisplayRole || text.isEmpty() ? text : "<p>" + text.toHtmlEscaped() + "</p>";
}

QVariant BatchModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role != Qt::DisplayRole || orientation != Qt::Horizontal) return {};
    return std::array{tr("Photo"), tr("Paired with"), tr("Status")}.at(section);
}

} // namespace flyaway::gui
