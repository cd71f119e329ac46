#include "gui/document/editor.hpp"

#include "base/stopwatch.hpp"
#include "editing/pixel_delta.hpp"

namespace flyaway::gui {

/// Undoing and redoing are the same: swap with the state that is kept, and toggle the changed pixels.
class Editor::Step : public QUndoCommand {
public:
    Step(Editor& editor, Document changed, Plane plane, Rect bounds, const QString& name, QString mergeKey)
        : QUndoCommand(name),
          editor_(editor),
          plane_(plane),
          mergeKey_(std::move(mergeKey)),
          other_(std::move(changed)),
          delta_(editor.document_.*plane, other_.*plane, bounds) {
        firstResult_ = other_.*plane;
        other_.labels = other_.tone = other_.hardness = {};
    }

    bool changesNothing() const {
        const Document& now = editor_.document_;
        return delta_.empty() && now.settings == other_.settings && now.mask == other_.mask &&
               now.matte == other_.matte && now.backdrop.pixels == other_.backdrop.pixels;
    }

    void undo() override { redo(); }

    void redo() override {
        editor_.cancelStroke();
        Document& document = editor_.document_;
        if (!delta_.empty()) document.*plane_ = firstResult_ ? firstResult_ : delta_.toggled(document.*plane_);
        firstResult_ = {};
        std::swap(document.settings, other_.settings);
        std::swap(document.mask, other_.mask);
        std::swap(document.matte, other_.matte);
        std::swap(document.backdrop, other_.backdrop);
        ++editor_.revision_;
        emit editor_.changed();
    }

    int id() const override { return mergeKey_.isEmpty() ? -1 : 1; }

    bool mergeWith(const QUndoCommand* next) override {
        if (static_cast<const Step*>(next)->mergeKey_ != mergeKey_ || sinceLast_.seconds() > 1.5) return false;
        sinceLast_ = {};
        return true;
    }

private:
    Editor& editor_;
    Plane plane_;
    QString mergeKey_;
    Document other_;
    PixelDelta delta_;
    Picture firstResult_;
    Stopwatch sinceLast_;
};

Editor::Editor(Document document) : document_(std::move(document)) {
    history_.setUndoLimit(1000);
}

void Editor::markSaved(int revision) {
    if (revision == revision_) return history_.setClean();
    history_.resetClean(); // What was saved before has been replaced.
}

void Editor::change(const Document& changed, const QString& name, const QString& mergeKey) {
    const Rect bounds = changed.labels == document_.labels ? Rect{} : Rect::of(document_.size());
    auto step = std::make_unique<Step>(*this, changed, &Document::labels, bounds, name, mergeKey);
    if (!step->changesNothing()) history_.push(step.release());
}

void Editor::changeSettings(const Settings& settings, const QString& name, const QString& mergeKey) {
    Document changed = document_;
    changed.settings = settings;
    change(changed, name, mergeKey);
}

/// Copying 100 megapixels would hold up the brush. The plane before the last stroke lacks only that stroke, and is free
/// once the workers have moved on.
Picture Editor::privateCopyOf(const Picture& plane) {
    Stroke last = std::exchange(lastStroke_, {});
    if (last.canvas != plane || last.before.pixels().use_count() != 1) return plane.copy();
    last.before.paste(plane.crop(last.bounds), last.bounds.corner());
    return last.before;
}

const Editor::Stroke& Editor::beginStroke(Plane plane) {
    if (!(document_.*plane)) {
        document_.*plane = Picture(document_.labels.format());
        std::ranges::fill((document_.*plane).samples<uint8_t>(), Document::untouched);
    }
    return stroke_ = {plane, document_.*plane, privateCopyOf(document_.*plane)};
}

void Editor::markPainted(Rect region) {
    stroke_.bounds = stroke_.bounds.united(region);
    emit painted(region);
}

void Editor::endStroke(const QString& name) {
    Document changed = document_;
    changed.*stroke_.plane = stroke_.canvas;
    auto step = std::make_unique<Step>(*this, changed, stroke_.plane, stroke_.bounds, name, QString());
    if (step->changesNothing()) return cancelStroke();
    lastStroke_ = std::exchange(stroke_, {});
    history_.push(step.release());
}

void Editor::cancelStroke() {
    if (stroke_.plane != nullptr) emit painted(std::exchange(stroke_, {}).bounds);
}

} // namespace flyaway::gui
