#pragma once

#include <QAbstractListModel>

#include "batch/review.hpp"

namespace flyaway::gui {

/// A row for each result of a batch, with the user's verdict on it.
class ReviewModel : public QAbstractListModel {
    Q_OBJECT

public:
    /// The figure is the one that is sorted by, and the tooltip has all. A verdict is a bool, or not valid.
    enum Role { Figure = Qt::UserRole, Accepted, PicturePath };

    /// By a figure, the greatest first, or without one by name.
    struct Order {
        QString label;
        double JournalEntry::* figure = nullptr;
    };

    explicit ReviewModel(std::shared_ptr<Journal> journal);

    /// Those whose figure some result has.
    std::vector<Order> orders() const;
    void sortBy(const Order& order);
    /// The outputs that were written as pictures, with the one that shows a result best first.
    std::vector<Output> pictureOutputs() const;
    void showOutput(Output output);

    const JournalEntry& entryAt(int row) const { return entries_.at(row); }
    const Verdicts& verdicts() const { return verdicts_; }
    /// Throws an Error if it cannot be saved.
    void judge(int row, bool accepted);
    /// Takes an entry's new outputs. The index is not valid if the entry is another folder's.
    QModelIndex replace(const JournalEntry& entry);

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(entries_.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    std::filesystem::path pictureOf(const JournalEntry& entry) const;

    std::shared_ptr<Journal> journal_;
    std::vector<JournalEntry> entries_;
    Verdicts verdicts_;
    double JournalEntry::* sortedBy_ = nullptr;
    Output shown_ = Output::Cutout;
};

} // namespace flyaway::gui
