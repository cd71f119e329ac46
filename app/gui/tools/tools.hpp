#pragma once

#include <QIcon>
#include <QKeySequence>

#include "gui/document/editor.hpp"

namespace flyaway::gui {

/// The pointer as a tool sees it, in the photo's pixels.
struct Pointer {
    Position at;
    float pressure = 1;
    /// The right button, which swaps foreground and background, lighten and darken, and harden and soften.
    bool opposite = false;
    float zoom = 1;
};

/// What the tools share.
struct ToolOptions {
    /// The brush's diameter in photo pixels.
    float size = 30;
    /// Of a touch-up stroke, from 0 to 1.
    float strength = 0.6F;
    /// What the fill tool paints: the label of the last brush.
    Label label = Label::Foreground;
};

/// One of those, as the options bar shows it: a slider, or a list if it has choices.
struct ToolField {
    QString name;
    double (*get)(const ToolOptions&);
    void (*set)(ToolOptions&, double);
    double low = 0;
    double high = 0;
    int decimals = 0;
    QStringList choices;
};

/// A tool carries its own looks, words and options, so that adding one to makeTools() is all that the window needs.
class Tool {
public:
    enum class Group { Labels, Areas, TouchUps };

    struct Info {
        /// Not translated. `opposite` is the id of the tool that X swaps to.
        QString id;
        QString opposite;
        QString name;
        QIcon icon;
        QKeySequence shortcut;
        QString hint;
        Group group;
    };

    explicit Tool(Info about) : info(std::move(about)) {}
    virtual ~Tool() = default;

    /// Tools that have a field of the same name share it.
    virtual std::vector<ToolField> fields() const { return {}; }
    virtual void choose(ToolOptions& /*options*/) const {}
    /// A stroke is one press, any moves, and one release, unless the editor drops it on the way.
    virtual void press(Editor& editor, const ToolOptions& options, const Pointer& pointer) = 0;
    virtual void move(Editor& /*editor*/, const ToolOptions& /*options*/, const Pointer& /*pointer*/) {}
    virtual void release(Editor& editor) { editor.endStroke(info.name); }

    const Info info;
};

std::vector<std::unique_ptr<Tool>> makeTools();

} // namespace flyaway::gui
