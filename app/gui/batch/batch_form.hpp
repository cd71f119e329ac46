#pragma once

#include <QWidget>

#include "flyaway/plan.hpp"

class QComboBox;
class QLineEdit;

namespace flyaway::gui {

class Workspace;
class FolderField;
class OutputChooser;

/// What a batch is to do, as widgets.
class BatchForm : public QWidget {
    Q_OBJECT

public:
    explicit BatchForm(const Workspace& space);

    /// Whether there are photos and an output folder.
    bool isComplete() const;
    BatchRequest request() const;
    /// The preset to take the settings from, if any. It is read off the GUI thread.
    const std::filesystem::path& preset() const { return preset_; }
    void remember() const;

signals:
    void changed();

private:
    Source source() const;

    const Workspace& space_;
    FolderField* photos_;
    QStringList chosenFiles_;
    QComboBox* guideKind_;
    FolderField* guides_;
    QLineEdit* maskValue_;
    FolderField* output_;
    OutputChooser* outputs_;
    QLineEdit* names_;
    QComboBox* settings_;
    std::filesystem::path preset_;
};

} // namespace flyaway::gui
