#pragma once

#include <QDialog>

#include "flyaway/export.hpp"

class QLabel;
class QLineEdit;

namespace flyaway::gui {

class FolderField;
class OutputChooser;
class SettingsForm;

class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// `stem` is the suggested folder and name, without an extension.
    ExportDialog(const Settings& settings, const std::filesystem::path& stem, QWidget* parent);

    std::vector<OutputFile> files() const;
    const Settings& settings() const;
    void accept() override;

private:
    bool check();

    OutputChooser* outputs_;
    FolderField* folder_;
    QLineEdit* name_;
    SettingsForm* form_;
    QLabel* summary_;
    QLabel* problem_;
    QPushButton* export_;
};

} // namespace flyaway::gui
