#pragma once

#include <QWidget>

#include "flyaway/plan.hpp"

class QComboBox;
class QLineEdit;

namespace flyaway::gui {

class FolderField;
class OutputChooser;

/// Which photos a batch takes, what it starts from, and what it writes.
class BatchForm : public QWidget {
    Q_OBJECT

public:
    /// It starts from the last batch's source, or else from `first`.
    explicit BatchForm(Source first);

    /// Whether there are photos and an output folder.
    bool isComplete() const;
    BatchRequest request() const;
    Source source() const;
    /// Adds the composite to the outputs, unless one that has the backdrop is among them.
    void wantComposite();
    void remember() const;

signals:
    void changed();

private:
    FolderField* photos_;
    QStringList chosenFiles_;
    QComboBox* guideKind_;
    FolderField* guides_;
    QLineEdit* maskValue_;
    FolderField* output_;
    OutputChooser* outputs_;
    QLineEdit* names_;
};

} // namespace flyaway::gui
