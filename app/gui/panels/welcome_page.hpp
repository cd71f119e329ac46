#pragma once

#include <QFrame>

namespace flyaway::gui {

class Opener;

/// What the window shows until a photo is open.
class WelcomePage : public QFrame {
    Q_OBJECT

public:
    explicit WelcomePage(Opener& opener);
};

} // namespace flyaway::gui
