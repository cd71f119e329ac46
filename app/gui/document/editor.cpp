#include "gui/document/editor.hpp"

#include "base/stopwatch.hpp"
#include "editing/document_change.hpp"

namespace flyaway::gui {

/// Undoing and redoing are the same toggle.
class Editor::Step : public QUndoCommand {
public:
    Step(Editor& editor, DocumentChange change, const QString& name, QString mergeKey = {})
        : QUndoCommand(name), editor_(editor), change_(std::move(change)), mergeKey_(std::move(mergeKey)) {
        editor_.changes_.push_back(&change_);
    }
    ~Step() override { std::erase(editor_.changes_, &change_); }

    void undo() override { redo(); }

    void redo() override {
        editor_.cancelStroke();
        change_.toggle(editor_.document_);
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
    DocumentChange change_;
    QString mergeKey_;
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
    DocumentChange difference(document_, changed, Rect::of(document_.size()));
    if (!difference.empty()) history_.push(new Step(*this, std::move(difference), name, mergeKey));
}

void Editor::changeSettings(const Settings& settings, const QString& name, const QString& mergeKey) {
    Document changed = document_;
    changed.settings = settings;
    change(changed, name, mergeKey);
}

Editor::Stroke& Editor::beginStroke(Plane plane) {
    Picture& before = document_.*plane;
    if (!before) before = partOf(plane).blankPlane(document_.size());
    stroke_ = {plane, before, spare_.copyOf(before)};
    stroke_.shown = stroke_.canvas.view();
    return stroke_;
}

bool Editor::showsMemoryOf(Identity shownBefore) const {
    const Identity shown = shownLabels().identity();
    return shown == shownBefore || lastStroke_ == std::pair(shownBefore, shown);
}

void Editor::markPainted(Rect region) {
    stroke_.bounds = stroke_.bounds.united(region);
    emit painted(region);
}

void Editor::endStroke(const QString& name) {
    Document changed = document_;
    const Picture& after = changed.*stroke_.plane = std::move(stroke_.canvas);
    DocumentChange difference(document_, changed, stroke_.bounds);
    if (difference.empty()) return cancelStroke();
    spare_.note(stroke_.before, after, stroke_.bounds);
    lastStroke_ = {stroke_.shown.identity(), after.identity()};
    stroke_ = {};
    history_.push(new Step(*this, std::move(difference), name));
}

void Editor::cancelStroke() {
    if (stroke_.plane != nullptr) emit painted(std::exchange(stroke_, {}).bounds);
}

Holdings Editor::holdings() {
    Holdings held(document_);
    for (DocumentChange* change : changes_) change->addTo(held);
    return held;
}

uint64_t Editor::heldBytes() {
    const Holdings held = holdings();
    const size_t spare = revision_ > 0 ? document_.size().area() : 0;
    return held.pixels().bytes() + held.otherBytes + spare;
}

void Editor::releasePixels() {
    spare_ = {};
    holdings().clear();
}

} // namespace flyaway::gui
