#pragma once

#include <QLabel>
#include <map>

namespace flyaway::gui {

class Workspace;

/// A strip under the canvas for what has to be read whole. It is hidden while there is nothing to say.
class Banner : public QLabel {
    Q_OBJECT

public:
    explicit Banner(const Workspace& space);

    enum class Topic { Autosave, Device, Status };
    /// Replaces what was said on that topic. An empty text takes it back.
    void say(Topic topic, const QString& text);

private:
    void refresh();

    const Workspace& space_;
    std::map<Topic, QString> texts_;
};

} // namespace flyaway::gui
