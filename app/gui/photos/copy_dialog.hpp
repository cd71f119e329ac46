#pragma once

#include <QDialog>
#include <map>

#include "gui/document/settings_copy.hpp"

class QCheckBox;
class QRadioButton;

namespace flyaway::gui {

/// Asks which of a photo's settings to copy, and to which photos.
class CopyDialog : public QDialog {
    Q_OBJECT

public:
    /// The counts leave out the photo itself.
    CopyDialog(Document from, const QString& name, int selected, int all, QWidget* parent);

    SettingsCopy copy() const;
    bool isForAll() const;

private:
    Document from_;
    /// By the names of the parts.
    std::map<QString, QCheckBox*> boxes_;
    QRadioButton* all_;
};

} // namespace flyaway::gui
