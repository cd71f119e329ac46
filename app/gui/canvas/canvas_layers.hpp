#pragma once

#include <map>

#include "editing/view.hpp"
#include "gui/document/editor.hpp"
#include "gui/tools/drawing.hpp"

namespace flyaway::gui {

/// Keeps on one device what a frame shows beside the previews: the paint as it is this moment, and a tool's drawing.
class CanvasLayers {
public:
    void notePainted(const Editor& editor, Rect region);
    const Image& labels(Queue& queue, const Editor& editor) { return upToDate(queue, editor, &Document::labels); }
    /// For FrameSources::overlay. Missing if there is nothing to show.
    Image overlay(Queue& queue, const Editor& editor, const Drawing& drawing, const View& view);

private:
    struct Uploaded {
        Editor::Plane plane = nullptr;
        Identity identity;
        Image image;
        Rect unsent;
    };

    struct DrawnKey {
        Drawing drawing;
        Size size;
        Position origin;
        float zoom = 0;
        float pixelRatio = 0;

        bool operator==(const DrawnKey&) const = default;
    };

    const Image& upToDate(Queue& queue, const Editor& editor, Editor::Plane plane);

    std::map<std::string_view, Uploaded> planes_;
    DrawnKey drawnKey_;
    Image drawn_;
};

} // namespace flyaway::gui
