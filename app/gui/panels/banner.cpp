#include "gui/panels/banner.hpp"

#include "gui/document/workspace.hpp"

namespace flyaway::gui {

Banner::Banner(const Workspace& space) : space_(space) {
    setObjectName("banner");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    // A long path must not widen the window.
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    hide();

    auto* deviceTimer = new QTimer(this);
    deviceTimer->setSingleShot(true);
    connect(deviceTimer, &QTimer::timeout, this, [this] { say(Topic::Device, {}); });
    connect(&space, &Workspace::changedDevice, this, [this, deviceTimer](const QString& notice) {
        say(Topic::Device, notice);
        deviceTimer->start(20'000);
    });
    connect(&space, &Workspace::autosaveTroubled, this, [this](const QString& text) { say(Topic::Autosave, text); });
    connect(&space, &Workspace::changed, this, &Banner::refresh);
    connect(&space, &Workspace::painted, this, &Banner::refresh);
}

void Banner::say(Topic topic, const QString& text) {
    texts_[topic] = text;
    refresh();
}

void Banner::refresh() {
    // It takes room from the canvas, which would move the photo under the brush.
    if (space_.editor().isPainting()) return;
    QStringList lines;
    for (const auto& [topic, text] : texts_) {
        if (!text.isEmpty()) lines << text;
    }
    setText(lines.join('\n'));
    setVisible(!lines.empty());
}

} // namespace flyaway::gui
