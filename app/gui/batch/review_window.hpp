#pragma once

#include <QWidget>

#include "batch/journal.hpp"

class QHBoxLayout;
class QLabel;

namespace flyaway::gui {

class ContactSheet;
class Loupe;
class ReviewModel;

/// A contact sheet of a batch's results, the doubtful ones first, beside a loupe on the current one.
class ReviewWindow : public QWidget {
    Q_OBJECT

public:
    ReviewWindow(const Device& device, std::shared_ptr<Journal> journal, QWidget* parent);

    /// Shows an entry's new outputs.
    void refresh(const JournalEntry& entry);

signals:
    void editWanted(const std::shared_ptr<flyaway::Journal>& journal, const flyaway::JournalEntry& entry);

private:
    QHBoxLayout* makeChoices();
    QHBoxLayout* makeButtons();
    void goTo(int row);
    void showCurrent();
    void edit();
    void judge(bool accepted);
    void saveAccepted();
    void showCounts();

    std::shared_ptr<Journal> journal_;
    ReviewModel* model_;
    ContactSheet* sheet_;
    Loupe* loupe_;
    QLabel* counts_;
};

} // namespace flyaway::gui
