#pragma once

#include <QTest>

#include "gui/canvas/canvas.hpp"
#include "gui/main_window.hpp"
#include "gui/tools/tool_box.hpp"
#include "support/support.hpp"

namespace flyaway::test {

/// The real window on the scene's photo, driven through the window system's input.
class Window : public testing::Test {
protected:
    explicit Window(DeviceOptions options = {});

    void open(const fs::path& photo, const std::optional<GuideFile>& guide = {});
    /// Waits until no solve and no task is under way.
    void settle();
    /// Through places in the photo.
    void drag(const std::vector<Position>& path, Qt::MouseButton button = Qt::LeftButton);
    /// Without a window manager, nothing gives a window the focus, or gives it back after a dialog.
    static void focus(QWidget& target);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Has `handle` deal with the next modal dialog.
    void onDialog(const std::function<void(QWidget&)>& handle);
    /// Clicks a button of the next message box, and keeps its text in `lastMessage`.
    void answer(int standardButton);
    /// The batch window, once it has found the photos and trimaps in the subfolder "in".
    gui::BatchWindow& plannedBatch(int photos);
    Label labelAt(Point pixel);
    /// Whether the screen shows the view kernel's picture of the document as it is.
    bool screenIsRight();

    Folder folder;
    gui::MainWindow window;
    std::string lastMessage;
};

/// This program's.
double residentMegabytes();

template <class Widget>
Widget& named(QWidget& parent, const QString& accessibleName) {
    for (Widget* child : parent.findChildren<Widget*>()) {
        if (child->accessibleName() == accessibleName || child->property("text") == accessibleName) return *child;
    }
    throw Error("no widget is called " + accessibleName.toStdString());
}

} // namespace flyaway::test
