#pragma once

#include <QWidget>

#include "batch/journal.hpp"

class QLabel;
class QListView;

namespace flyaway::gui {

/// A contact sheet of a batch's results, the doubtful ones first.
class ReviewWindow : public QWidget {
    Q_OBJECT

public:
    ReviewWindow(const Device& device, std::shared_ptr<Journal> journal, QWidget* parent);

    /// Shows an entry's new outputs.
    void refresh(const JournalEntry& entry);

signals:
    void editWanted(const std::shared_ptr<flyaway::Journal>& journal, const flyaway::JournalEntry& entry);

private:
    class Model;

    void judge(bool accepted);
    void saveAccepted();
    void showCounts();

    std::shared_ptr<Journal> journal_;
    Model* model_;
    QListView* sheet_;
    QLabel* counts_;
};

} // namespace flyaway::gui
