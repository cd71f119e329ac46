#include "gui/tools/select_tool.hpp"

#include <QCoreApplication>
#include <QPointer>
#include <QTimer>
#include <cmath>

#include "gui/document/workspace.hpp"
#include "gui/theme.hpp"

namespace flyaway::gui {
namespace {

using Effect = Selector::Request::Effect;

Point pixelAt(Position at) {
    return {static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
}

Rect boundsIn(Size photo, std::span<const Position> places) {
    Rect bounds;
    for (const Position at : places) bounds = bounds.united(Rect::at(pixelAt(at), {1, 1}));
    return bounds.clipped(Rect::of(photo));
}

std::vector<Position> cornersOf(Position a, Position b) {
    return {a, {b.x, a.y}, b, {a.x, b.y}};
}

/// A selection would set any other source aside.
bool startsFromStrokesOrSelection(const Document& document) {
    const Source source = document.settings.trimap.source;
    return source == Source::Strokes || source == Source::Subject;
}

bool request(Workspace& space, Selector::Request wanted) {
    // The dialog has an event loop, in which another photo may come to be shown.
    const QPointer photo(&space.photo());
    if (!space.engine.models.require(space.window) || !photo) return false;
    photo->selector.request(std::move(wanted));
    return true;
}

class SelectTool : public Tool {
    Q_DECLARE_TR_FUNCTIONS(SelectTool)

public:
    explicit SelectTool(Workspace& space)
        : Tool(space,
               {.id = "select",
                .name = tr("Select"),
                .icon = icon("magic"),
                .shortcut = Qt::Key_W,
                .hint =
                    tr("Click an object or drag a box. A right click takes away, and ↑ and ↓ step from a part to the "
                       "whole and back."),
                .group = Group::Select}) {
        connect(&space, &Workspace::selectorChanged, this, &Tool::changed);
    }

    std::vector<ToolField> fields() override {
        return {listField(tr("A click takes"), step_, {tr("The whole"), tr("A part"), tr("A detail")})};
    }

    int fitness(const Document& document) const override {
        const bool blank = document.settings.trimap.source == Source::Strokes &&
                           !hasLabel(document.labels, Label::Foreground) &&
                           !hasLabel(document.labels, Label::Background);
        const bool suits = blank || document.settings.trimap.source == Source::Subject;
        return suits && workspace().engine.models.seemsComplete() ? 3 : 0;
    }

    QCursor cursor() const override { return selector().isBusy() ? Qt::BusyCursor : Qt::CrossCursor; }

    Drawing drawing() const override {
        Drawing shown{.highlight = selector().highlight()};
        for (const Pick& pick : picksInUse(document())) draw(pick, shown);
        for (const Selector::Request& waiting : selector().requests()) draw(waiting.pick, shown);
        if (pressed_ && dragged_) shown.lines.push_back({.points = cornersOf(pressed_->at, *dragged_), .closed = true});
        return shown;
    }

    /// The models may have come since the photo was opened. Its first preview is asked for before this.
    void activate() override {
        QTimer::singleShot(0, this, [this] { selector().prepare(); });
    }

    void deactivate() override {
        pressed_.reset();
        clicked_.reset();
        leave();
    }

    void press(const Pointer& pointer) override {
        pressed_ = pointer;
        dragged_.reset();
    }

    void move(const Pointer& pointer) override {
        if (!pressed_ || (!dragged_ && pointer.touches(pressed_->at))) return;
        dragged_ = pointer.at;
        selector().point({});
    }

    /// The first of the two clicks has done all that there is to do.
    void doubleClick(const Pointer& /*pointer*/) override { pressed_.reset(); }

    void release(const Pointer& /*pointer*/) override {
        const std::optional<Pointer> start = std::exchange(pressed_, {});
        if (!start) return;
        std::optional<Pick> pick = clickAt(*start);
        clicked_ = dragged_ ? std::nullopt : pick;
        if (dragged_) {
            const Rect box = boundsIn(document().size(), std::array{start->at, *dragged_});
            pick = box.empty() ? std::nullopt : std::optional(Pick{{.box = box}, takesAway(*start)});
        }
        selector().point({});
        if (pick) request(workspace(), {*pick, Effect::Joins, pick->takesAway ? tr("Take away") : tr("Select")});
    }

    void hover(const Pointer& pointer) override {
        pointer_ = pointer;
        // Until the pointer leaves a click, the result is what there is to see.
        if (clicked_ && !pointer.touches(clicked_->prompt.points.front())) clicked_.reset();
        selector().point(clicked_ ? std::nullopt : clickAt(pointer));
    }

    void leave() override {
        pointer_.reset();
        selector().point({});
    }

    bool key(ToolKey key, bool /*shift*/) override {
        if (key == ToolKey::Escape) return std::exchange(pressed_, {}).has_value();
        if (key != ToolKey::Up && key != ToolKey::Down) return false;
        stepTo(std::clamp(presentStep() + (key == ToolKey::Up ? -1 : 1), 0, Prompt::steps - 1));
        return true;
    }

    void swap() override { stepTo((presentStep() + Prompt::steps - 1) % Prompt::steps); }

private:
    Selector& selector() const { return workspace().photo().selector; }
    static bool takesAway(const Pointer& pointer) { return pointer.alt || pointer.opposite; }

    std::optional<Pick> clickAt(const Pointer& pointer) const {
        if (!Rect::of(document().size()).contains(pixelAt(pointer.at))) return std::nullopt;
        return Pick{{.points = {pointer.at}, .step = step_}, takesAway(pointer)};
    }

    /// The click that the pointer still rests on, if it is the last of the selection or is about to be.
    std::optional<Pick> lastClick() const {
        const Picks picks = selector().isBusy() ? Picks{selector().requests().back().pick} : picksInUse(document());
        if (!clicked_ || picks.empty() || picks.back().prompt.points != clicked_->prompt.points) return std::nullopt;
        return picks.back();
    }

    int presentStep() const { return lastClick() ? lastClick()->prompt.step : step_; }

    /// For the click that was just made, or else for those to come.
    void stepTo(int step) {
        if (std::optional<Pick> click = lastClick()) {
            if (std::exchange(click->prompt.step, step) == step) return;
            selector().request(
                {*click, Effect::ReplacesLast, step == 0 ? tr("Select the whole") : tr("Select a part")});
            return;
        }
        step_ = step;
        clicked_.reset();
        if (pointer_) hover(*pointer_);
    }

    static void draw(const Pick& pick, Drawing& shown) {
        using Shape = Drawing::Handle::Shape;
        for (const Position at : pick.prompt.points)
            shown.handles.push_back({at, pick.takesAway ? Shape::Minus : Shape::Plus});
        for (const Position at : pick.prompt.notPoints) shown.handles.push_back({at, Shape::Minus});
        if (!pick.prompt.box) return;
        const auto place = [](int x, int y) { return Position{static_cast<float>(x), static_cast<float>(y)}; };
        const Rect box = *pick.prompt.box;
        shown.lines.push_back(
            {pick.lasso.empty() ? cornersOf(place(box.left, box.top), place(box.right, box.bottom)) : pick.lasso,
             Drawing::Line::Style::Faint, true});
    }

    int step_ = 0;
    std::optional<Pointer> pointer_;
    std::optional<Pointer> pressed_;
    /// The box's other corner.
    std::optional<Position> dragged_;
    std::optional<Pick> clicked_;
};

} // namespace

bool selectMainSubject(Workspace& space) {
    return request(space, {{}, Effect::ReplacesAll, SelectTool::tr("Select Subject")});
}

bool selectEnclosed(Workspace& space, const std::vector<Position>& outline, bool isBox, const QString& stepName) {
    const Rect box = boundsIn(space.document().size(), outline);
    if (box.empty() || !startsFromStrokesOrSelection(space.document()) || !space.engine.models.seemsComplete())
        return false;
    const Pick pick{{.box = box}, false, isBox ? std::vector<Position>() : outline};
    return request(space, {pick, Effect::ReplacesAll, stepName});
}

void addSelectTool(Tools& tools, Workspace& space) {
    tools.push_back(std::make_unique<SelectTool>(space));
}

} // namespace flyaway::gui
