#include "gui/tools/enclosures.hpp"

#include <cmath>

#include "editing/painting.hpp"
#include "gui/theme.hpp"
#include "gui/tools/select_tool.hpp"

namespace flyaway::gui {
namespace {

struct Mass {
    double area = 0;
    Position middle;
};

Mass massOf(const std::vector<Position>& outline) {
    double area = 0;
    double x = 0;
    double y = 0;
    for (size_t i = 0; i < outline.size(); ++i) {
        const Position a = outline[i];
        const Position b = outline[(i + 1) % outline.size()];
        const double twice = double{a.x} * b.y - double{b.x} * a.y;
        area += twice / 2;
        x += (a.x + b.x) * twice / 6;
        y += (a.y + b.y) * twice / 6;
    }
    return area == 0 ? Mass() : Mass{std::abs(area), {static_cast<float>(x / area), static_cast<float>(y / area)}};
}

} // namespace

Drawing Enclosure::drawing() const {
    if (outline_.empty()) return {};
    Drawing shown{.lines = {{.points = outline_, .closed = shape_ == Shape::Box}}};
    if (shape_ == Shape::Box) return shown;
    const bool closing = pointer_ && wouldClose(*pointer_);
    if (pointer_) shown.lines.push_back({{outline_.back(), pointer_->at}, Drawing::Line::Style::Faint});
    shown.handles.push_back({outline_.front(), closing ? Drawing::Handle::Shape::Ring : Drawing::Handle::Shape::Dot});
    return shown;
}

void Enclosure::deactivate() {
    outline_.clear();
    presses_.clear();
}

void Enclosure::press(const Pointer& pointer) {
    pointer_.reset();
    if (wouldClose(pointer)) return finish();
    presses_.push_back(outline_.size());
    outline_.push_back(pointer.at);
    dragged_ = false;
}

void Enclosure::move(const Pointer& pointer) {
    if (outline_.empty()) return;
    const Position start = outline_.front();
    if (shape_ == Shape::Box) {
        outline_ = {start, {pointer.at.x, start.y}, pointer.at, {start.x, pointer.at.y}};
    } else if (dragged_ || !pointer.touches(outline_.back())) {
        dragged_ = true;
        outline_.push_back(pointer.at);
    }
}

void Enclosure::release(const Pointer& pointer) {
    if (shape_ == Shape::Box || (dragged_ && (presses_.size() == 1 || wouldClose(pointer)))) finish();
}

void Enclosure::doubleClick(const Pointer& /*pointer*/) {
    if (shape_ == Shape::Lasso) finish();
}

bool Enclosure::key(ToolKey key, bool /*shift*/) {
    if (outline_.empty()) return false;
    if (key == ToolKey::Enter) finish();
    if (key == ToolKey::Escape) deactivate();
    if (key == ToolKey::Delete) {
        outline_.resize(presses_.back());
        presses_.pop_back();
    }
    return true;
}

void Enclosure::finish() {
    const std::vector<Position> outline = std::exchange(outline_, {});
    presses_.clear();
    if (massOf(outline).area >= 25 && !selectEnclosed(workspace(), outline, shape_ == Shape::Box, info.name))
        enclose(outline);
}

void Enclosure::enclose(const std::vector<Position>& outline) {
    WritablePicture& labels = editor().beginStroke(&Document::labels).canvas;
    // With no stroke on the subject yet, its middle is the best guess.
    if (!hasLabel(labels.view(), Label::Foreground)) {
        const auto [area, middle] = massOf(outline);
        const Dab dab{middle, static_cast<float>(std::sqrt(area) / 14)};
        editor().markPainted(paintLine(labels, dab, dab, static_cast<uint8_t>(Label::Foreground)));
    }
    editor().markPainted(fillOutside(labels, outline, static_cast<uint8_t>(Label::Background)));
    editor().endStroke(info.name);
}

void addEnclosures(Tools& tools, Workspace& space) {
    tools.push_back(
        std::make_unique<Enclosure>(space,
                                    Tool::Info{"box", "lasso", Enclosure::tr("Box"), icon("bounding-box"), Qt::Key_M,
                                               Enclosure::tr("Drag a box around the subject."), Tool::Group::Areas},
                                    Enclosure::Shape::Box));
    tools.push_back(std::make_unique<Enclosure>(
        space,
        Tool::Info{"lasso", "box", Enclosure::tr("Lasso"), icon("lasso"), Qt::Key_L,
                   Enclosure::tr("Draw around the subject, or click from corner to corner."), Tool::Group::Areas},
        Enclosure::Shape::Lasso));
}

} // namespace flyaway::gui
