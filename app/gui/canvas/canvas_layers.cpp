#include "gui/canvas/canvas_layers.hpp"

#include "editing/overlay.hpp"
#include "gui/canvas/drawing_painter.hpp"
#include "pipeline/document_parts.hpp"

namespace flyaway::gui {

void CanvasLayers::notePainted(const Editor& editor, Rect region) {
    for (auto& [name, uploaded] : planes_) {
        if (editor.isPainting(uploaded.plane)) uploaded.unsent = uploaded.unsent.united(region);
    }
}

const Image& CanvasLayers::upToDate(Queue& queue, const Editor& editor, Editor::Plane plane) {
    Uploaded& uploaded = planes_[partOf(plane).name];
    const Picture& shown = editor.shown(plane);
    if (!editor.showsMemoryOf(plane, uploaded.identity)) {
        uploaded.image = queue.upload(shown);
    } else if (!uploaded.unsent.empty()) {
        // The stroke may have ended since: the document then has the very picture that was painted on.
        queue.writeRows(shown, uploaded.unsent.top, uploaded.unsent.bottom, uploaded.image);
    }
    uploaded = {plane, shown.identity(), uploaded.image};
    return uploaded.image;
}

Image CanvasLayers::overlay(Queue& queue, const Editor& editor, const Drawing& drawing, const View& view) {
    if (DrawnKey key{drawing, view.size, view.origin, view.zoom, view.pixelRatio}; key != drawnKey_) {
        drawn_ = drawing.lines.empty() && drawing.handles.empty() ? Image() : queue.upload(paintDrawing(drawing, view));
        if (drawing.highlight)
            drawn_ = withHighlight(queue, drawn_, queue.upload(drawing.highlight), editor.document().size(), view);
        drawnKey_ = std::move(key);
    }
    Image all = drawn_;
    for (const DocumentPart& part : documentParts()) {
        if (!part.isTouchUp()) continue;
        if (view.mode == ViewMode::Overlay && editor.shown(part.plane)) {
            all = withTouchUp(queue, all, upToDate(queue, editor, part.plane), *part.blank, view);
        } else {
            planes_.erase(part.name);
        }
    }
    return all;
}

} // namespace flyaway::gui
