#include "gui/document/editor.hpp"

#include <QThreadPool>
#include <utility>

#include "base/stopwatch.hpp"
#include "editing/document_change.hpp"

namespace flyaway::gui {

namespace {

constexpr QLatin1StringView dragPrefix("drag at revision ");

} // namespace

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
        const bool late = sinceLast_.seconds() > 1.5 && !mergeKey_.startsWith(dragPrefix);
        if (static_cast<const Step*>(next)->mergeKey_ != mergeKey_ || late) return false;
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

QString Editor::newDragKey() const {
    return dragPrefix + QString::number(revision_);
}

const Editor::Stroke* Editor::strokeOn(Plane plane) const {
    const auto found = std::ranges::find(strokes_, plane, &Stroke::plane);
    return found == strokes_.end() ? nullptr : &*found;
}

bool Editor::isExpected(Plane plane) const {
    return expected_.plane == plane && expected_.madeFor == (document_.*plane).identity();
}

void Editor::expectStroke(Plane plane) {
    const DocumentPart& part = partOf(plane);
    if (!isOpen() || isPainting() || isExpected(plane) || spares_.contains(part.name)) return;
    const auto make = std::make_shared<std::packaged_task<Expected::Memory()>>(
        [&part, now = document_.*plane, size = document_.size()] {
            Expected::Memory memory{now ? now : part.blankPlane(size)};
            // One to paint on and two for snapshots. They come free as this returns.
            Picture last = memory.plane.copy();
            for (int i = 0; i < 2; ++i) {
                const Picture earlier = std::exchange(last, memory.plane.copy());
                memory.spare.note(earlier, last, {});
            }
            memory.spare.note(last, memory.plane, {});
            return memory;
        });
    expected_ = {plane, (document_.*plane).identity(), make->get_future()};
    QThreadPool::globalInstance()->start([make] { (*make)(); });
}

Editor::Stroke& Editor::beginStroke(Plane plane) {
    if (const auto found = std::ranges::find(strokes_, plane, &Stroke::plane); found != strokes_.end()) return *found;
    const DocumentPart& part = partOf(plane);
    Picture& before = document_.*plane;
    if (isExpected(plane)) {
        Expected::Memory memory = std::exchange(expected_, {}).memory.get();
        before = std::move(memory.plane);
        spares_[part.name] = std::move(memory.spare);
    }
    if (!before) before = part.blankPlane(document_.size());
    strokes_.push_back(
        {.plane = plane, .before = before, .canvas = spares_[part.name].copyOf(before), .copied = before});
    strokes_.back().shown = strokes_.back().canvas.view();
    return strokes_.back();
}

const Picture& Editor::shown(Plane plane) const {
    const Stroke* stroke = strokeOn(plane);
    return stroke != nullptr ? stroke->shown : document_.*plane;
}

bool Editor::showsMemoryOf(Plane plane, Identity shownBefore) const {
    const Identity now = shown(plane).identity();
    return now == shownBefore || std::ranges::contains(lastStroke_, std::pair(shownBefore, now));
}

Document Editor::snapshot() {
    Document now = document_;
    for (Stroke& stroke : strokes_) {
        if (stroke.plane == &Document::labels) continue;
        if (const Rect region = std::exchange(stroke.uncopied, {}); !region.empty()) {
            SparePlane& spare = spares_[partOf(stroke.plane).name];
            WritablePicture copy = spare.copyOf(stroke.copied);
            copy.paste(stroke.shown.crop(region), region.corner());
            const Picture earlier = std::exchange(stroke.copied, std::move(copy));
            spare.note(earlier, stroke.copied, region);
        }
        now.*stroke.plane = stroke.copied;
    }
    return now;
}

void Editor::markPainted(Rect region) {
    if (!isPainting()) return;
    bounds_ = bounds_.united(region);
    for (Stroke& stroke : strokes_) stroke.uncopied = stroke.uncopied.united(region);
    emit painted(region);
}

void Editor::endStroke(const QString& name) {
    Document changed = document_;
    for (Stroke& stroke : strokes_) changed.*stroke.plane = std::move(stroke.canvas);
    DocumentChange difference(document_, changed, bounds_);
    if (difference.empty()) return cancelStroke();
    std::map<std::string_view, SparePlane> kept;
    lastStroke_.clear();
    for (const Stroke& stroke : std::exchange(strokes_, {})) {
        const auto spare = kept.insert(spares_.extract(partOf(stroke.plane).name)).position;
        spare->second.note(stroke.copied, changed.*stroke.plane, stroke.uncopied);
        lastStroke_.emplace_back(stroke.shown.identity(), (changed.*stroke.plane).identity());
    }
    spares_ = std::move(kept);
    bounds_ = {};
    history_.push(new Step(*this, std::move(difference), name));
}

void Editor::cancelStroke() {
    if (!std::exchange(strokes_, {}).empty()) emit painted(std::exchange(bounds_, {}));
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
    spares_.clear();
    expectNoStroke();
    holdings().clear();
}

} // namespace flyaway::gui
