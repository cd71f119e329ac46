#pragma once

#include <QDialog>
#include <filesystem>
#include <thread>

class QLabel;
class QProgressBar;
class QPushButton;

namespace flyaway::gui {

/// Offers to download the subject finder's models, or to take them from a folder. It is accepted once they are there.
class ModelsDialog : public QDialog {
    Q_OBJECT

public:
    ModelsDialog(std::filesystem::path folder, QWidget* parent);

    const std::filesystem::path& folder() const { return folder_; }
    /// Is accepted if the folder has the models. Otherwise a download would go there.
    void useFolder(const std::filesystem::path& folder);
    /// A download is stopped first.
    void reject() override;

    /// Why a folder's models cannot be used, or empty if they can.
    static QString problemIn(const std::filesystem::path& folder);

private:
    void download();
    void showProgress(uint64_t bytes, uint64_t total);
    void endDownload(const QString& problem);
    void showState(const QString& problem);

    std::filesystem::path folder_;
    QLabel* place_;
    QLabel* problem_;
    QProgressBar* bar_;
    QPushButton* choose_;
    QPushButton* download_;
    std::jthread fetcher_;
};

} // namespace flyaway::gui
