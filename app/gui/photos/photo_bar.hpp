#pragma once

#include <QWidget>

class QMenu;

namespace flyaway::gui {

class Filmstrip;
class OpenPhoto;
class Saver;
class Workspace;

/// The filmstrip with its buttons, and all that can be done with several photos. It is hidden while there is one.
class PhotoBar : public QWidget {
    Q_OBJECT

public:
    PhotoBar(Workspace& space, Saver& saver);

    void fill(QMenu& menu);

private:
    void step(int by);
    void copySettings();
    void closePhotos(const QList<OpenPhoto*>& photos);

    Workspace& space_;
    Saver& saver_;
    Filmstrip* strip_;
};

} // namespace flyaway::gui
