// The brushes that mark subject, background and edge, the eraser and the fill.
#include <QCoreApplication>
#include <cmath>

#include "gui/theme.hpp"
#include "gui/tools/brush.hpp"
#include "gui/tools/unmarked.hpp"
#include "pipeline/document_parts.hpp"

namespace flyaway::gui {
namespace {

struct LabelTools {
    Q_DECLARE_TR_FUNCTIONS(LabelTools)
};

uint8_t paintOf(Label label, bool opposite) {
    if (opposite && label == Label::Foreground) return static_cast<uint8_t>(Label::Background);
    return static_cast<uint8_t>(opposite && label == Label::Background ? Label::Foreground : label);
}

class Fill : public Tool {
public:
    using Tool::Tool;

    void fillWith(Label label) { label_ = static_cast<int>(label); }

    std::vector<ToolField> fields() override {
        return {listField(LabelTools::tr("Fill with"), label_,
                          {LabelTools::tr("Nothing (erase)"), LabelTools::tr("Foreground"),
                           LabelTools::tr("Background"), LabelTools::tr("Edge")})};
    }

    void swap() override { fillWith(label() == Label::Foreground ? Label::Background : Label::Foreground); }

    void press(const Pointer& pointer) override {
        const Point start{static_cast<int>(std::floor(pointer.at.x)), static_cast<int>(std::floor(pointer.at.y))};
        editor().markPainted(
            floodFill(editor().beginStroke(&Document::labels).canvas, start, paintOf(label(), pointer.opposite)));
    }

    void release(const Pointer& /*pointer*/) override { editor().endStroke(info.name); }

private:
    Label label() const { return static_cast<Label>(label_); }

    int label_ = static_cast<int>(Label::Foreground);
};

class LabelBrush : public Brush {
public:
    LabelBrush(Workspace& space, Info about, QString oppositeName, Label label, Fill& fill)
        : Brush(space, std::move(about), std::move(oppositeName)), label_(label), fill_(fill) {}

    void activate() override { fill_.fillWith(label_); }

    /// Once there is a selection, what remains to be done is its edge.
    int fitness(const Document& document) const override {
        if (label_ == Label::Foreground) return 1;
        const bool solved = document.settings.trimap.source != Source::Matte;
        return label_ == Label::Unknown && solved && !isUnmarked(document) ? 2 : 0;
    }

protected:
    Rect paint(Dab from, Dab to, const Pointer& pointer) override {
        return paintLine(editor().beginStroke(&Document::labels).canvas, from, to, paintOf(label_, pointer.opposite));
    }

private:
    Label label_;
    Fill& fill_;
};

class Eraser : public Brush {
public:
    Eraser(Workspace& space, Info about, Fill& fill) : Brush(space, std::move(about)), fill_(fill) {}

    void activate() override { fill_.fillWith(Label::Unpainted); }

    std::vector<ToolField> fields() override {
        std::vector<ToolField> all = Brush::fields();
        all.push_back(sliderField(LabelTools::tr("Hardness"), hardness_));
        all.push_back(listField(
            LabelTools::tr("Erase"), what_,
            {LabelTools::tr("Everything"), LabelTools::tr("Only strokes"), LabelTools::tr("Only touch-ups")}));
        return all;
    }

protected:
    Rect paint(Dab from, Dab to, const Pointer& /*pointer*/) override {
        Rect erased;
        if (what_ != OnlyTouchUps)
            erased =
                paintLine(editor().beginStroke(&Document::labels).canvas, from, to, paintOf(Label::Unpainted, false));
        if (what_ == OnlyStrokes) return erased;
        for (const DocumentPart& part : documentParts()) {
            // A plane is copied for the stroke only once there is something to take off it.
            if (!part.isTouchUp() || !hasPaint(document().*part.plane, from, to, *part.blank)) continue;
            Editor::Stroke& stroke = editor().beginStroke(part.plane);
            erased = erased.united(eraseLine(stroke.canvas, stroke.before, from, to, hardness_, *part.blank));
        }
        return erased;
    }

private:
    enum { Everything, OnlyStrokes, OnlyTouchUps };

    Fill& fill_;
    float hardness_ = 0.8F;
    int what_ = Everything;
};

} // namespace

void addLabelTools(Tools& tools, Workspace& space) {
    using enum Tool::Group;
    auto fill = std::make_unique<Fill>(space, Tool::Info{"fill",
                                                         {},
                                                         LabelTools::tr("Fill"),
                                                         icon("paint-bucket"),
                                                         Qt::Key_G,
                                                         LabelTools::tr("Click an enclosed area to fill it."),
                                                         Areas});
    const auto add = [&](const Tool::Info& info, const QString& oppositeName, Label label) {
        tools.push_back(std::make_unique<LabelBrush>(space, info, oppositeName, label, *fill));
    };
    const QString foreground = LabelTools::tr("Foreground brush");
    const QString background = LabelTools::tr("Background brush");
    add({"foreground", "background", foreground, icon("plus-circle-fill", {240, 96, 88}), Qt::Key_F,
         LabelTools::tr("Paint on what to keep. The right button paints background."), Labels},
        background, Label::Foreground);
    add({"background", "foreground", background, icon("dash-circle-fill", {92, 146, 255}), Qt::Key_B,
         LabelTools::tr("Paint on what to remove. The right button paints foreground."), Labels},
        foreground, Label::Background);
    add({"unknown", "foreground", LabelTools::tr("Edge brush"), icon("brush", {104, 208, 120}), Qt::Key_U,
         LabelTools::tr("Paint along hair and fur to have each strand worked out."), Labels},
        {}, Label::Unknown);
    tools.push_back(
        std::make_unique<Eraser>(space,
                                 Tool::Info{"eraser", "foreground", LabelTools::tr("Eraser"), icon("eraser"), Qt::Key_E,
                                            LabelTools::tr("Take strokes and touch-ups off again."), Labels},
                                 *fill));
    tools.push_back(std::move(fill));
}

} // namespace flyaway::gui
