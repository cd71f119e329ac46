// The tool that places the subject and the backdrop picture on the canvas.
#include <QCoreApplication>
#include <cmath>

#include "flyaway/settings_table.hpp"
#include "gui/document/workspace.hpp"
#include "gui/theme.hpp"
#include "gui/tools/tool.hpp"

namespace flyaway::gui {
namespace {

struct MoveWords {
    Q_DECLARE_TR_FUNCTIONS(MoveWords)
};

/// Clockwise from the top left.
std::array<Position, 4> cornersOf(Rect box) {
    const auto at = [](int x, int y) { return Position{static_cast<float>(x), static_cast<float>(y)}; };
    return {at(box.left, box.top), at(box.right, box.top), at(box.right, box.bottom), at(box.left, box.bottom)};
}

/// In the percentages of a Placement, from the middle of the canvas. These stay put while the subject moves.
Position onCanvas(Position at, Rect frame) {
    return {100 * (at.x - static_cast<float>(frame.left)) / static_cast<float>(frame.width()) - 50,
            100 * (at.y - static_cast<float>(frame.top)) / static_cast<float>(frame.height()) - 50};
}

float within(float value, std::string_view key) {
    const Setting::Range& range = settingNamed(key).range;
    return static_cast<float>(std::clamp(std::round(value * 100.0) / 100, range.low, range.high));
}

/// Scaled about a place on the canvas.
Placement scaled(const Placement& placement, Position anchor, float factor) {
    const float scale = within(placement.scale * factor, "subject-scale");
    const float by = scale / placement.scale;
    return {anchor.x + (placement.x - anchor.x) * by, anchor.y + (placement.y - anchor.y) * by, scale};
}

class MoveTool : public Tool {
public:
    using Tool::Tool;

    std::vector<ToolField> fields() override {
        ToolField layer =
            listField(MoveWords::tr("Move"), layer_, {MoveWords::tr("Subject"), MoveWords::tr("Backdrop picture")});
        layer.get = [this] { return QVariant(movesPicture() ? 1 : 0); };
        layer.enabled = [this] { return hasPicture(); };
        const Setting::Range& range = settingNamed("subject-scale").range;
        const ToolField size{.kind = ToolField::Kind::Slider,
                             .name = MoveWords::tr("Scale"),
                             .get = [this] { return QVariant(placement().scale); },
                             .set = [this](const QVariant& value) { resize(value.toFloat()); },
                             .range = {range.low, range.high, range.decimals, NumberField::Unit::Percent}};
        return {layer, size, buttonField(MoveWords::tr("Put Back"), [this] { place({}, MoveWords::tr("Put back")); })};
    }

    Drawing drawing() const override {
        Drawing drawing;
        if (box().empty()) return drawing;
        const std::array corners = cornersOf(box());
        drawing.lines.push_back({{corners.begin(), corners.end()}, Drawing::Line::Style::Faint, true});
        for (int i = 0; i < 4; ++i)
            drawing.handles.push_back({corners.at(i), Drawing::Handle::Shape::Square, i == corner_});
        return drawing;
    }

    QCursor cursor() const override {
        return corner_ < 0 ? Qt::SizeAllCursor : corner_ % 2 == 0 ? Qt::SizeFDiagCursor : Qt::SizeBDiagCursor;
    }

    void deactivate() override { drag_.reset(); }
    void swap() override { layer_ = hasPicture() ? 1 - layer_ : 0; }

    void hover(const Pointer& pointer) override {
        other_ = false;
        const std::array corners = cornersOf(box());
        const auto* touched = std::ranges::find_if(corners, [&](Position at) { return pointer.touches(at); });
        corner_ = box().empty() || touched == corners.end() ? -1 : static_cast<int>(touched - corners.begin());
    }

    void press(const Pointer& pointer) override {
        MoveTool::hover(pointer);
        other_ = pointer.opposite;
        if (other_) corner_ = -1;
        drag_ = {.from = onCanvas(pointer.at, pointer.frame), .before = placement(), .key = editor().newDragKey()};
        // The picture's own corners are mostly out of sight, so it has the canvas's, and grows from the middle.
        if (corner_ >= 0 && !movesPicture())
            drag_->anchor = onCanvas(cornersOf(box()).at((corner_ + 2) % 4), pointer.frame);
    }

    void move(const Pointer& pointer) override {
        if (!drag_) return;
        const Position to = onCanvas(pointer.at, pointer.frame);
        const auto& [from, anchor, before, key] = *drag_;
        const float shape = static_cast<float>(pointer.frame.width()) / static_cast<float>(pointer.frame.height());
        if (corner_ >= 0) {
            const Position arm{(from.x - anchor.x) * shape, from.y - anchor.y};
            const float along = (to.x - anchor.x) * shape * arm.x + (to.y - anchor.y) * arm.y;
            const float factor = along / std::max(arm.x * arm.x + arm.y * arm.y, 1e-6F);
            return place(scaled(before, anchor, factor), scalingName(), key);
        }
        Position by{to.x - from.x, to.y - from.y};
        if (pointer.shift) (std::abs(by.x) * shape > std::abs(by.y) ? by.y : by.x) = 0;
        place({before.x + by.x, before.y + by.y, before.scale}, movingName(), key);
    }

    void release(const Pointer& /*pointer*/) override { drag_.reset(); }

    bool key(ToolKey key, bool shift) override {
        if (key == ToolKey::Escape && drag_) {
            if (std::exchange(drag_, {})->before != placement()) editor().history().undo();
            return true;
        }
        const float step = shift ? 1 : 0.1F;
        const Position by{key == ToolKey::Right  ? step
                          : key == ToolKey::Left ? -step
                                                 : 0,
                          key == ToolKey::Down ? step
                          : key == ToolKey::Up ? -step
                                               : 0};
        if (by == Position{} || drag_) return false;
        const Placement now = placement();
        place({now.x + by.x, now.y + by.y, now.scale}, movingName(), movingName());
        return true;
    }

private:
    struct Drag {
        Position from;
        /// What stays where it is while a corner is dragged.
        Position anchor;
        Placement before;
        QString key;
    };

    bool hasPicture() const { return document().settings.backdrop.kind == BackdropKind::Picture; }
    bool movesPicture() const { return hasPicture() && (layer_ == 1) != other_; }
    QString movingName() const {
        return movesPicture() ? MoveWords::tr("Move backdrop") : MoveWords::tr("Move subject");
    }
    QString scalingName() const {
        return movesPicture() ? MoveWords::tr("Scale backdrop") : MoveWords::tr("Scale subject");
    }

    Placement placement() const {
        return movesPicture() ? document().settings.backdrop.picture : document().settings.output.subject;
    }

    void place(const Placement& wanted, const QString& name, const QString& mergeKey = {}) {
        Settings settings = document().settings;
        Placement& own = movesPicture() ? settings.backdrop.picture : settings.output.subject;
        own = {within(wanted.x, "subject-x"), within(wanted.y, "subject-y"), wanted.scale};
        editor().changeSettings(settings, name, mergeKey);
    }

    /// The picture about the middle of the canvas, and the subject about where it stands.
    void resize(float scale) {
        Position anchor;
        if (const Preview* preview = latest(); !movesPicture() && preview != nullptr && !preview->subject.empty()) {
            const std::array corners = cornersOf(preview->subject);
            anchor = onCanvas({(corners[2].x + corners[3].x) / 2, corners[2].y}, frameOf(*preview));
        }
        place(scaled(placement(), anchor, scale / placement().scale), scalingName(), scalingName());
    }

    const Preview* latest() const {
        const FrameSources& sources = workspace().previews().sources();
        return (sources.draft ? sources.draft : sources.settled).get();
    }

    Rect frameOf(const Preview& preview) const {
        return preview.staging != Staging::None ? preview.frame : Rect::of(document().size());
    }

    /// What the handles are on, in the photo.
    Rect box() const {
        const Preview* preview = latest();
        return preview == nullptr ? Rect() : movesPicture() ? frameOf(*preview) : preview->subject;
    }

    int layer_ = 0;
    /// The right button moves the layer that is not chosen.
    bool other_ = false;
    int corner_ = -1;
    std::optional<Drag> drag_;
};

} // namespace

void addMoveTool(Tools& tools, Workspace& space) {
    tools.push_back(std::make_unique<MoveTool>(
        space, Tool::Info{.id = "move",
                          .name = MoveWords::tr("Move and scale"),
                          .icon = icon("arrows-move"),
                          .shortcut = Qt::Key_V,
                          .hint = MoveWords::tr("Drag the subject, or a corner to scale it. "
                                                "The right button drags the backdrop picture."),
                          .group = Tool::Group::Scene}));
}

} // namespace flyaway::gui
