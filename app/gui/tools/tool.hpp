#pragma once

#include <QCursor>
#include <QIcon>
#include <QKeySequence>

#include "gui/document/editor.hpp"
#include "gui/tools/drawing.hpp"
#include "gui/tools/tool_field.hpp"

namespace flyaway::gui {

class Workspace;

/// The pointer as a tool sees it, in the photo's pixels.
struct Pointer {
    Position at;
    float pressure = 1;
    /// The right button, which paints with the opposite brush.
    bool opposite = false;
    /// Logical pixels of the screen for each of the photo.
    float zoom = 1;
    bool shift = false;
    bool alt = false;
    bool control = false;
    /// What the view shows: the exported frame, or else the photo.
    Rect frame;

    /// Whether it is so close to a place that a click would mean that.
    bool touches(Position place) const;
    /// That distance, in the photo.
    float reach() const { return 7 / zoom; }
};

/// Backspace comes as Delete.
enum class ToolKey { Enter, Escape, Delete, Left, Right, Up, Down };

/// A tool carries its own looks, words and options, so that adding one to makeTools() is all that the window needs.
/// It takes no GUI events, so tests can drive it. It lives on the GUI thread, and outlasts the photos.
class Tool : public QObject {
    Q_OBJECT

public:
    /// The tool bar has a line between them. Choosing a touch-up shows the result.
    enum class Group { Select, Labels, Areas, Paths, TouchUps, Scene };

    struct Info {
        /// Not translated. `opposite` is the id of the tool that X swaps to, if any.
        QString id;
        QString opposite;
        QString name;
        QIcon icon;
        QKeySequence shortcut;
        QString hint;
        Group group;
        /// Neighbours with the same one share a button.
        QString family;
    };

    Tool(Workspace& space, Info about) : info(std::move(about)), space_(space) {}

    /// Asked for once.
    virtual std::vector<ToolField> fields() { return {}; }
    /// These are asked for again after every call below, and after changed().
    virtual Drawing drawing() const { return {}; }
    virtual QCursor cursor() const { return Qt::CrossCursor; }
    /// The diameter of a brush's outline, in the photo's pixels.
    virtual float size() const { return 0; }
    virtual void setSize(float /*size*/) {}
    /// A photo that is opened starts with the tool that gives the highest number. The brushes give 1 or 2.
    virtual int fitness(const Document& /*document*/) const { return 0; }

    /// It has become the current tool, or another photo is shown while it is.
    virtual void activate() {}
    /// It has ceased to be the current tool, or the photo has gone. It forgets what was under way.
    virtual void deactivate() {}
    /// While it is the current tool: by any edit, its own too, or by undoing.
    virtual void documentChanged() {}

    /// A drag is one press, any moves and one release, unless the photo goes on the way.
    virtual void press(const Pointer& pointer) = 0;
    virtual void move(const Pointer& /*pointer*/) {}
    virtual void release(const Pointer& /*pointer*/) {}
    /// Comes after the second press, and before its release.
    virtual void doubleClick(const Pointer& /*pointer*/) {}
    /// With no button down, the pointer has moved or a modifier has changed.
    virtual void hover(const Pointer& /*pointer*/) {}
    virtual void leave() {}
    /// Returns whether it had a use for the key.
    virtual bool key(ToolKey /*key*/, bool /*shift*/) { return false; }
    /// X, for a tool that has no opposite.
    virtual void swap() {}

    const Info info;

signals:
    /// Its drawing, its cursor or an option's value has changed by itself, as when a worker's result has come.
    void changed();

protected:
    Workspace& workspace() const { return space_; }
    /// Those of the photo that is shown now, so they are not to be kept.
    Editor& editor() const;
    const Document& document() const { return editor().document(); }

private:
    Workspace& space_;
};

using Tools = std::vector<std::unique_ptr<Tool>>;

/// In the order of the tool bar.
Tools makeTools(Workspace& space);

} // namespace flyaway::gui
