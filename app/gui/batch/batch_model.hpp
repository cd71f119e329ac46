#pragma once

#include <QAbstractTableModel>

#include "flyaway/runner.hpp"
#include "gui/batch/thumbnails.hpp"

namespace flyaway::gui {

/// A row for each photo of a batch: its thumbnail and name, its guide, and its state.
class BatchModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static constexpr QSize thumbnailSize{60, 40};

    BatchModel(const Device& device, qreal pixelRatio);

    void setItems(std::vector<BatchItem> items);
    void setResult(size_t row, const BatchResult& result);
    const std::vector<BatchItem>& items() const { return items_; }
    const std::vector<BatchResult>& results() const { return results_; }
    int count(BatchResult::State state) const { return counts_.at(static_cast<size_t>(state)); }

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(items_.size());
    }
    int columnCount(const QModelIndex& /*parent*/) const override { return 3; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString stateText(size_t row) const;

    std::vector<BatchItem> items_;
    std::vector<BatchResult> results_;
    std::array<int, 6> counts_{};
    mutable Thumbnails thumbnails_;
};

} // namespace flyaway::gui
