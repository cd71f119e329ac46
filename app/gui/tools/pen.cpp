#include "gui/tools/pen.hpp"

#include "editing/snapping.hpp"
#include "gui/theme.hpp"
#include "gui/tools/unmarked.hpp"
#include "selection/path_sides.hpp"

namespace flyaway::gui {
namespace {

using Kind = PathPart::Kind;

Drawing::Line lineOf(const Path& path, Drawing::Line::Style style) {
    Drawing::Line line{.points = {path.nodes.front().at}, .style = style, .curved = true};
    for (size_t i = 0; i < path.curves(); ++i) {
        const Curve curve = path.curve(i);
        line.points.insert(line.points.end(), curve.begin() + 1, curve.end());
    }
    return line;
}

} // namespace

Pen::Pen(Workspace& space)
    : Tool(space, {"pen",
                   {},
                   tr("Pen"),
                   icon("vector-pen"),
                   Qt::Key_P,
                   tr("Click for corners and drag for curves. Click the first node to close, or press Enter."),
                   Group::Paths}) {}

std::vector<ToolField> Pen::fields() {
    const auto hasPath = [this] { return current_.has_value(); };
    const ToolField feather{.kind = ToolField::Kind::Slider,
                            .name = tr("Path's feather"),
                            .get = [this] { return QVariant(current_ ? paths_[*current_].feather : feather_); },
                            .set =
                                [this](const QVariant& value) {
                                    feather_ = value.toFloat();
                                    changePath(
                                        tr("Feather path"), [this](Path& path) { path.feather = feather_; }, true);
                                },
                            .range = {0, 50, 1, NumberField::Unit::Pixels}};
    const ToolField alone{.kind = ToolField::Kind::CheckBox,
                          .name = tr("Keep only this"),
                          .get = [this] { return QVariant(current_ && paths_[*current_].alone); },
                          .set =
                              [this](const QVariant& value) {
                                  changePath(tr("Keep only this path"),
                                             [&](Path& path) { path.alone = value.toBool(); });
                              },
                          .enabled = [this] { return current_ && paths_[*current_].closed; }};
    ToolField flip = buttonField(tr("Flip Side"), [this] { swap(); });
    ToolField erase = buttonField(tr("Delete Path"), [this] { removePath(); });
    flip.enabled = erase.enabled = hasPath;
    return {checkField(tr("Snap to edges"), snaps_), feather, alone, flip, erase};
}

Drawing Pen::drawing() const {
    using Shape = Drawing::Handle::Shape;
    using Style = Drawing::Line::Style;
    Drawing shown;
    for (size_t index = 0; index < paths_.size(); ++index) {
        const Path& path = paths_[index];
        shown.lines.push_back(lineOf(path, current_ == index ? Style::Chosen : Style::Plain));
        for (size_t i = 0; current_ == index && i < path.nodes.size(); ++i) {
            const PathNode& node = path.nodes[i];
            if (node.in != node.out) shown.lines.push_back({{node.in, node.at, node.out}, Style::Faint});
            for (const Position handle : {node.in, node.out}) {
                if (handle != node.at) shown.handles.push_back({handle, Shape::Dot});
            }
            shown.handles.push_back({node.at, Shape::Square, node_ == i});
        }
    }
    if (!hover_ || drag_) return shown;
    const bool closing = closes(hover_->part);
    if (extending_ && (closing || !hover_->part)) {
        const Path& path = paths_[*current_];
        const PathNode next = closing ? path.nodes.front() : PathNode{hover_->place};
        shown.lines.push_back(lineOf({{path.nodes.back(), next}}, Style::Faint));
    }
    if (closing) shown.handles.push_back({paths_[*current_].nodes.front().at, Shape::Ring});
    if (snaps_ && !hover_->part) shown.handles.push_back({hover_->place, Shape::Dot, true});
    return shown;
}

QCursor Pen::cursor() const {
    if (!hover_ || !hover_->part) return Qt::CrossCursor;
    return hover_->part->kind == Kind::Between || closes(hover_->part) ? Qt::PointingHandCursor : Qt::SizeAllCursor;
}

int Pen::fitness(const Document& document) const {
    return document.settings.trimap.source == Source::Paths ? 3 : 0;
}

void Pen::activate() {
    paths_ = pathsOf(document());
    if (!paths_.empty()) current_ = paths_.size() - 1;
}

void Pen::deactivate() {
    paths_.clear();
    current_ = node_ = std::nullopt;
    extending_ = false;
    drag_.reset();
    hover_.reset();
}

void Pen::documentChanged() {
    const size_t count = paths_.size();
    paths_ = pathsOf(document());
    drag_.reset();
    hover_.reset();
    if (paths_.size() != count) current_.reset();
    extending_ = extending_ && current_ && !paths_[*current_].closed;
    if (!current_ || node_ >= paths_[*current_].nodes.size()) node_.reset();
}

std::optional<PathPart> Pen::partUnder(const Pointer& pointer) const {
    const auto part = partAt(paths_, current_, pointer.at, pointer.reach());
    if (!extending_ || !part) return part;
    // While a path is drawn, its nodes may lie on other paths, and close beside its last handle.
    return part->path == current_ &&
                   (part->kind == Kind::Node || (part->isHandle() && (pointer.alt || pointer.control)))
               ? part
               : std::nullopt;
}

bool Pen::closes(const std::optional<PathPart>& part) const {
    if (!extending_ || !part || part->kind != Kind::Node || part->node != 0) return false;
    const std::vector<PathNode>& nodes = paths_[*current_].nodes;
    return nodes.size() > 2 || (nodes.size() == 2 && (nodes[0].out != nodes[0].at || nodes[1].out != nodes[1].at));
}

Position Pen::placeFor(const Pointer& pointer) const {
    if (pointer.shift && extending_ && !drag_) return constrained(paths_[*current_].nodes.back().at, pointer.at);
    return snaps_ && !pointer.control ? snapToEdge(document().photo.pixels, pointer.at, 1.7F * pointer.reach())
                                      : pointer.at;
}

void Pen::hover(const Pointer& pointer) {
    hover_ = Hover{partUnder(pointer), placeFor(pointer)};
}

void Pen::press(const Pointer& pointer) {
    const auto part = partUnder(pointer);
    if (pointer.opposite) return part && part->kind != Kind::Between ? remove(*part) : endPath();
    if (!part) return addNode(pointer);
    grab(*part, pointer);
}

void Pen::addNode(const Pointer& pointer) {
    const Position place = placeFor(pointer);
    if (!std::exchange(extending_, true)) {
        current_ = paths_.size();
        paths_.push_back({.feather = feather_});
    }
    Path& path = paths_[*current_];
    node_ = path.nodes.size();
    path.nodes.push_back({place});
    drag_ = Drag{Action::Add, {*current_, *node_}, pointer.at, path, tr("Add node")};
    if (snaps_ && !pointer.control && !pointer.shift) followEdge(path, *node_);
}

void Pen::followEdge(Path& path, size_t end) const {
    if (path.nodes.size() < 2) return;
    PathNode& from = path.nodes[(end + path.nodes.size() - 1) % path.nodes.size()];
    PathNode& to = path.nodes[end];
    if (from.out != from.at || to.in != to.at) return;
    const Curve curve = curveAlongEdge(document().photo.pixels, from.at, to.at);
    from.out = curve[1];
    to.in = curve[2];
}

void Pen::grab(PathPart part, const Pointer& pointer) {
    const bool closing = closes(part);
    const bool wasCurrent = std::exchange(current_, part.path) == part.path;
    Path& path = paths_[part.path];
    const auto begin = [&](Action action, const QString& stepName) {
        node_ = action == Action::MovePath ? std::nullopt : std::optional(part.node);
        drag_ = Drag{action, part, pointer.at, path, stepName};
    };
    if (closing) {
        path.closed = true;
        begin(Action::Close, tr("Close path"));
        if (snaps_ && !pointer.control) followEdge(path, 0);
    } else if (part.isHandle()) {
        begin(Action::MoveHandle, tr("Move handle"));
    } else if (part.kind == Kind::Between && (pointer.control || !wasCurrent)) {
        begin(Action::MovePath, tr("Move path"));
    } else if (part.kind == Kind::Between) {
        path.split(part.node++, part.along);
        begin(Action::Insert, tr("Add node"));
    } else if (pointer.alt) {
        begin(Action::Pull, tr("Change handles"));
        path.nodes[part.node] = {path.nodes[part.node].at};
    } else {
        begin(Action::MoveNode, tr("Move node"));
    }
}

void Pen::move(const Pointer& pointer) {
    if (!drag_) return;
    drag_->moved |= lengthOf(pointer.at - drag_->start) > pointer.reach() / 2;
    if (!drag_->moved) return;
    Path& path = paths_[drag_->part.path] = drag_->path;
    PathNode& node = path.nodes[drag_->part.node];
    const Position to = pointer.shift ? constrained(node.at, pointer.at) : pointer.at;
    switch (drag_->action) {
        case Action::Add:
        case Action::Close:
        case Action::Pull: return pullHandles(node, to);
        case Action::MoveHandle: return moveHandle(node, drag_->part.kind, to, pointer.alt);
        case Action::Insert:
        case Action::MoveNode: node = node.moved((pointer.shift ? to : placeFor(pointer)) - node.at); return;
        case Action::MovePath:
            for (PathNode& each : path.nodes) each = each.moved(pointer.at - drag_->start);
    }
}

void Pen::release(const Pointer& /*pointer*/) {
    if (!drag_) return;
    const Drag drag = *std::exchange(drag_, {});
    Path& path = paths_[drag.part.path];
    if (drag.action == Action::Close) node_.reset();
    // A click on an open path's end takes it up again.
    const bool atEnd = drag.part.node == 0 || drag.part.node + 1 == path.nodes.size();
    if (drag.action == Action::MoveNode && !drag.moved && !extending_ && !path.closed && atEnd) {
        if (drag.part.node == 0) reverse(path);
        node_ = path.nodes.size() - 1;
        extending_ = true;
        return commit(tr("Continue path"));
    }
    commit(drag.stepName);
}

void Pen::doubleClick(const Pointer& /*pointer*/) {
    if (!extending_ || !drag_ || drag_->action != Action::MoveNode) return;
    drag_.reset();
    endPath();
}

bool Pen::key(ToolKey key, bool shift) {
    if (drag_) {
        if (key == ToolKey::Escape) documentChanged();
        return true;
    }
    if (!current_) return false;
    if (key == ToolKey::Enter || key == ToolKey::Escape) {
        if (!extending_ && !node_) current_.reset();
        endPath();
    } else if (key == ToolKey::Delete) {
        node_ ? remove({*current_, *node_}) : removePath();
    } else {
        const auto axis = [&](ToolKey less, ToolKey more) { return key == more ? 1.F : key == less ? -1.F : 0.F; };
        const Position by =
            Position{axis(ToolKey::Left, ToolKey::Right), axis(ToolKey::Up, ToolKey::Down)} * (shift ? 5 : 0.5F);
        changePath(
            node_ ? tr("Move node") : tr("Move path"),
            [&](Path& path) {
                for (size_t i = 0; i < path.nodes.size(); ++i) {
                    if (node_.value_or(i) == i) path.nodes[i] = path.nodes[i].moved(by);
                }
            },
            true);
    }
    return true;
}

void Pen::swap() {
    changePath(tr("Flip side"), [](Path& path) { path.flipped = !path.flipped; });
}

void Pen::remove(const PathPart& part) {
    current_ = part.path;
    Path& path = paths_[part.path];
    if (part.isHandle()) {
        moveHandle(path.nodes[part.node], part.kind, path.nodes[part.node].at, true);
        return commit(tr("Delete handle"));
    }
    if (path.nodes.size() <= (extending_ ? 1U : 2U)) return removePath();
    path.nodes.erase(path.nodes.begin() + static_cast<ptrdiff_t>(part.node));
    path.closed = path.closed && path.nodes.size() > 2;
    // With none chosen, the next Delete would take the whole path.
    node_ = part.node > 0 ? part.node - 1 : 0;
    commit(tr("Delete node"));
}

void Pen::removePath() {
    if (!current_) return;
    paths_.erase(paths_.begin() + static_cast<ptrdiff_t>(*std::exchange(current_, {})));
    commit(tr("Delete path"));
}

void Pen::endPath() {
    node_.reset();
    if (std::exchange(extending_, false) && paths_[*current_].nodes.size() < 2) removePath();
}

void Pen::changePath(const QString& stepName, const std::function<void(Path&)>& change, bool merges) {
    if (!current_ || drag_) return;
    change(paths_[*current_]);
    commit(stepName, merges ? stepName + QString::number(*current_) : QString());
}

void Pen::commit(const QString& stepName, const QString& mergeKey) {
    Document changed = document();
    setPaths(changed, paths_);
    Source& source = changed.settings.trimap.source;
    if (!hasClosedPath(changed)) {
        if (source == Source::Paths) source = Source::Strokes;
    } else if (isUnmarked(changed)) {
        source = Source::Paths;
    }
    editor().change(changed, stepName, mergeKey);
}

void addPen(Tools& tools, Workspace& space) {
    tools.push_back(std::make_unique<Pen>(space));
}

} // namespace flyaway::gui
