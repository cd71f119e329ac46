#pragma once

#include <QScrollArea>

#include "gui/document/workspace.hpp"

namespace flyaway::gui {

/// The document's settings, in sections that fold.
class SettingsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit SettingsPanel(Workspace& space);

signals:
    /// The backdrop is to be a picture, and the user has to choose one.
    void backdropWanted();
    /// A change that shows only in a view of the backdrop, or only in a view of the result.
    void backdropEdited();
    void resultEdited();
};

} // namespace flyaway::gui
