// The brushes that change the matte after it is solved.
#include <QCoreApplication>

#include "gui/theme.hpp"
#include "gui/tools/brush.hpp"

namespace flyaway::gui {
namespace {

struct TouchUps {
    Q_DECLARE_TR_FUNCTIONS(TouchUps)
};

/// Paints the matte white or black.
class MatteBrush : public Brush {
public:
    MatteBrush(Workspace& space, Info about, QString oppositeName, bool reveals)
        : Brush(space, std::move(about), std::move(oppositeName), &Document::mattePaint), reveals_(reveals) {}

    std::vector<ToolField> fields() override {
        std::vector<ToolField> all = Brush::fields();
        all.push_back(sliderField(TouchUps::tr("Hardness"), tip_.hardness));
        all.push_back(sliderField(TouchUps::tr("Opacity"), tip_.opacity, {.low = 0.01}));
        return all;
    }

    /// Strokes do nothing to a finished matte.
    int fitness(const Document& document) const override {
        return reveals_ && document.settings.trimap.source == Source::Matte ? 2 : 0;
    }

protected:
    Rect paint(Dab from, Dab to, const Pointer& pointer) override {
        Editor::Stroke& stroke = editor().beginStroke(&Document::mattePaint);
        const std::array grey{static_cast<uint8_t>(reveals_ != pointer.opposite ? 255 : 0)};
        return paintLayer(stroke.canvas, stroke.before, cover, from, to, tip_, grey);
    }

private:
    bool reveals_;
    Tip tip_{.hardness = 0.8F};
};

/// Moves a plane's values up or down.
class AdjustingBrush : public Brush {
public:
    /// `change` is what a stroke of full strength adds.
    AdjustingBrush(Workspace& space, Info about, QString oppositeName, Editor::Plane plane, float change)
        : Brush(space, std::move(about), std::move(oppositeName), plane), plane_(plane), change_(change) {}

    std::vector<ToolField> fields() override {
        std::vector<ToolField> all = Brush::fields();
        all.push_back(sliderField(TouchUps::tr("Strength"), strength_, {.low = 0.05}));
        return all;
    }

protected:
    Rect paint(Dab from, Dab to, const Pointer& pointer) override {
        Editor::Stroke& stroke = editor().beginStroke(plane_);
        const float change = strength_ * pointer.pressure * (pointer.opposite ? -change_ : change_);
        return paintSoftLine(stroke.canvas, stroke.before, from, to, static_cast<int>(change));
    }

private:
    Editor::Plane plane_;
    float change_;
    float strength_ = 0.6F;
};

struct Words {
    const char* id;
    QString name;
    const char* iconName;
    QKeySequence shortcut;
    QString hint;

    Tool::Info info(const char* opposite, const char* family) const {
        return {id, opposite, name, icon(iconName), shortcut, hint, Tool::Group::TouchUps, family};
    }
};

} // namespace

void addTouchUpBrushes(Tools& tools, Workspace& space) {
    const Words reveal{"reveal", TouchUps::tr("Reveal brush"), "eye", Qt::Key_R,
                       TouchUps::tr("Paint to bring the photo back. The right button hides it.")};
    const Words hide{"hide", TouchUps::tr("Hide brush"), "eye-slash", Qt::SHIFT | Qt::Key_R,
                     TouchUps::tr("Paint to hide the photo. The right button brings it back.")};
    tools.push_back(std::make_unique<MatteBrush>(space, reveal.info(hide.id, "mask"), hide.name, true));
    tools.push_back(std::make_unique<MatteBrush>(space, hide.info(reveal.id, "mask"), reveal.name, false));

    const auto addPair = [&](const Words& up, const Words& down, Editor::Plane plane, float change,
                             const char* family) {
        tools.push_back(std::make_unique<AdjustingBrush>(space, up.info(down.id, family), down.name, plane, change));
        tools.push_back(std::make_unique<AdjustingBrush>(space, down.info(up.id, family), up.name, plane, -change));
    };
    addPair({"opaque", TouchUps::tr("More opaque"), "circle-fill", Qt::Key_O,
             TouchUps::tr("Paint to make the subject more solid.")},
            {"transparent", TouchUps::tr("More transparent"), "circle-half", Qt::Key_D,
             TouchUps::tr("Paint to fade haze and stray hair.")},
            &Document::tone, 128, "opacity");
    addPair({"harden", TouchUps::tr("Harden edge"), "triangle", Qt::Key_H,
             TouchUps::tr("Paint along an edge to make it crisp.")},
            {"soften", TouchUps::tr("Soften edge"), "droplet", Qt::Key_S,
             TouchUps::tr("Paint along an edge to make it soft.")},
            &Document::hardness, 128, "hardness");
    const Words smooth{"smooth", TouchUps::tr("Smooth edge"), "smooth", Qt::Key_J,
                       TouchUps::tr("Paint along a ragged edge to even it out.")};
    tools.push_back(std::make_unique<AdjustingBrush>(space, smooth.info("", "shape"),
                                                     TouchUps::tr("Take smoothing off"), &Document::smoothing, 255));
    addPair({"contract", TouchUps::tr("Contract edge"), "contract", Qt::Key_Q,
             TouchUps::tr("Paint along an edge to move it inward. Each stroke moves it further.")},
            {"expand", TouchUps::tr("Expand edge"), "expand", Qt::SHIFT | Qt::Key_Q,
             TouchUps::tr("Paint along an edge to move it outward. Each stroke moves it further.")},
            &Document::shift, -48, "shape");
}

} // namespace flyaway::gui
