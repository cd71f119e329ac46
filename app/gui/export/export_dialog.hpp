#pragma once

#include <QDialog>

#include "flyaway/export.hpp"
#include "gui/document/workspace.hpp"

class QCheckBox;
class QLabel;
class QLineEdit;
class QTabBar;

namespace flyaway::gui {

class ExportPreview;
class FolderField;
class OutputChooser;
class SettingsForm;

/// Asks what to export of the shown photo, or of all, and shows the result.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// `stems` are the names of all photos, for exporting them all, and otherwise empty.
    ExportDialog(Workspace& space, std::vector<std::filesystem::path> stems = {});

    /// Of the shown photo, or of the one with that stem.
    std::vector<OutputFile> files(size_t photo = 0) const;
    /// The export's settings, for the shown photo.
    SettingsCopy settings() const;
    /// Those of them that count for the other photos too.
    SettingsCopy sharedSettings() const;
    void accept() override;

private:
    QLayout* makeControls();
    void showOutputs();
    void showPreview();
    bool check();

    std::vector<std::filesystem::path> stems_;
    std::filesystem::path photoFolder_;
    /// Those that the tabs show.
    std::vector<OutputFile> tabbed_;
    OutputChooser* outputs_;
    FolderField* folder_;
    QLineEdit* name_;
    SettingsForm* form_;
    QCheckBox* sharesFraming_;
    QTabBar* tabs_;
    ExportPreview* preview_;
    QLabel* summary_;
    QLabel* problem_;
    QPushButton* export_;
};

} // namespace flyaway::gui
