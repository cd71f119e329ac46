#include "gui/tools/tools.hpp"

#include <QCoreApplication>
#include <cmath>

#include "editing/painting.hpp"
#include "gui/theme.hpp"
#include "io/label_reader.hpp"

namespace flyaway::gui {
namespace {

struct Tools {
    Q_DECLARE_TR_FUNCTIONS(Tools)
};

uint8_t paintOf(Label label, bool opposite) {
    if (opposite && label == Label::Foreground) return static_cast<uint8_t>(Label::Background);
    return static_cast<uint8_t>(opposite && label == Label::Background ? Label::Foreground : label);
}

class Brush : public Tool {
public:
    Brush(Info about, Editor::Plane plane) : Tool(std::move(about)), plane_(plane) {}

    std::vector<ToolField> fields() const override {
        return {{.name = Tools::tr("Size"),
                 .get = [](const ToolOptions& options) -> double { return options.size; },
                 .set = [](ToolOptions& options, double value) { options.size = static_cast<float>(value); },
                 .low = 1,
                 .high = 2000}};
    }

    void press(Editor& editor, const ToolOptions& options, const Pointer& pointer) override {
        editor.beginStroke(plane_);
        last_ = dabOf(options, pointer);
        move(editor, options, pointer);
    }

    void move(Editor& editor, const ToolOptions& options, const Pointer& pointer) override {
        const Dab next = dabOf(options, pointer);
        editor.markPainted(paint(editor.stroke(), std::exchange(last_, next), next, options, pointer));
    }

protected:
    virtual Rect paint(Editor::Stroke& stroke, Dab from, Dab to, const ToolOptions& options,
                       const Pointer& pointer) const = 0;

private:
    static Dab dabOf(const ToolOptions& options, const Pointer& pointer) {
        return {pointer.at, options.size / 2 * (0.15F + 0.85F * pointer.pressure)};
    }

    Editor::Plane plane_;
    Dab last_;
};

class LabelBrush : public Brush {
public:
    LabelBrush(Info about, Label label) : Brush(std::move(about), &Document::labels), label_(label) {}

    void choose(ToolOptions& options) const override { options.label = label_; }

protected:
    Rect paint(Editor::Stroke& stroke, Dab from, Dab to, const ToolOptions& /*options*/,
               const Pointer& pointer) const override {
        return paintLine(stroke.canvas, from, to, paintOf(label_, pointer.opposite));
    }

private:
    Label label_;
};

class TouchUpBrush : public Brush {
public:
    TouchUpBrush(Info about, Editor::Plane plane, float direction)
        : Brush(std::move(about), plane), direction_(direction) {}

    std::vector<ToolField> fields() const override {
        std::vector<ToolField> all = Brush::fields();
        all.push_back({.name = Tools::tr("Strength"),
                       .get = [](const ToolOptions& options) -> double { return options.strength; },
                       .set = [](ToolOptions& options, double value) { options.strength = static_cast<float>(value); },
                       .low = 0.05,
                       .high = 1,
                       .decimals = 2});
        return all;
    }

protected:
    Rect paint(Editor::Stroke& stroke, Dab from, Dab to, const ToolOptions& options,
               const Pointer& pointer) const override {
        const float change = 128 * options.strength * pointer.pressure * (pointer.opposite ? -direction_ : direction_);
        return paintSoftLine(stroke.canvas, stroke.before, from, to, static_cast<int>(change));
    }

private:
    float direction_;
};

class Fill : public Tool {
public:
    using Tool::Tool;

    std::vector<ToolField> fields() const override {
        return {
            {.name = Tools::tr("Fill with"),
             .get = [](const ToolOptions& options) -> double { return static_cast<int>(options.label); },
             .set = [](ToolOptions& options, double value) { options.label = static_cast<Label>(std::lround(value)); },
             .choices = {Tools::tr("Nothing (erase)"), Tools::tr("Foreground"), Tools::tr("Background"),
                         Tools::tr("Unknown")}}};
    }

    void press(Editor& editor, const ToolOptions& options, const Pointer& pointer) override {
        const Point start{static_cast<int>(std::floor(pointer.at.x)), static_cast<int>(std::floor(pointer.at.y))};
        editor.markPainted(
            floodFill(editor.beginStroke(&Document::labels).canvas, start, paintOf(options.label, pointer.opposite)));
    }
};

/// A box or a lasso. While it is dragged it shows as a thin background stroke.
class Enclosure : public Tool {
public:
    Enclosure(Info about, bool box) : Tool(std::move(about)), box_(box) {}

    void press(Editor& editor, const ToolOptions& /*options*/, const Pointer& pointer) override {
        editor.beginStroke(&Document::labels);
        outline_ = {pointer.at};
        drawn_.clear();
    }

    void move(Editor& editor, const ToolOptions& /*options*/, const Pointer& pointer) override {
        const Position start = outline_.front();
        if (box_) {
            restore(editor);
            outline_ = {start, {pointer.at.x, start.y}, pointer.at, {start.x, pointer.at.y}, start};
        } else {
            outline_.push_back(pointer.at);
        }
        const float radius = 1.5F / pointer.zoom;
        for (size_t i = box_ ? 1 : outline_.size() - 1; i < outline_.size(); ++i) {
            editor.markPainted(
                drawn_.emplace_back(paintLine(editor.stroke().canvas, {outline_[i - 1], radius}, {outline_[i], radius},
                                              paintOf(Label::Background, false))));
        }
    }

    void release(Editor& editor) override {
        restore(editor);
        WritablePicture& labels = editor.stroke().canvas;
        double area = 0;
        Position middle;
        for (size_t i = 0; i < outline_.size(); ++i) {
            const Position a = outline_[i];
            const Position b = outline_[(i + 1) % outline_.size()];
            const float twice = a.x * b.y - b.x * a.y;
            area += twice / 2;
            middle = {middle.x + (a.x + b.x) * twice / 6, middle.y + (a.y + b.y) * twice / 6};
        }
        if (std::abs(area) < 25) return editor.cancelStroke(); // A click, not a drag.
        // With no stroke on the subject yet, its middle is the best guess.
        if (!hasLabel(labels.view(), Label::Foreground)) {
            const Dab dab{{static_cast<float>(middle.x / area), static_cast<float>(middle.y / area)},
                          static_cast<float>(std::sqrt(std::abs(area)) / 14)};
            editor.markPainted(paintLine(labels, dab, dab, paintOf(Label::Foreground, false)));
        }
        editor.markPainted(fillOutside(labels, outline_, paintOf(Label::Background, false)));
        editor.endStroke(info.name);
    }

private:
    void restore(Editor& editor) {
        WritablePicture& canvas = editor.stroke().canvas;
        for (const Rect region : std::exchange(drawn_, {})) {
            if (region.empty()) continue;
            canvas.paste(editor.stroke().before.crop(region), region.corner());
            editor.markPainted(region);
        }
    }

    bool box_;
    std::vector<Position> outline_;
    std::vector<Rect> drawn_;
};

} // namespace

std::vector<std::unique_ptr<Tool>> makeTools() {
    using enum Tool::Group;
    std::vector<std::unique_ptr<Tool>> tools;
    const auto add = [&](Tool* tool) { tools.emplace_back(tool); };
    add(new LabelBrush(
        {"foreground", "background", Tools::tr("Foreground brush"), icon("plus-circle-fill", {240, 96, 88}), Qt::Key_F,
         Tools::tr("Paint on what to keep. The right button paints background."), Labels},
        Label::Foreground));
    add(new LabelBrush(
        {"background", "foreground", Tools::tr("Background brush"), icon("dash-circle-fill", {92, 146, 255}), Qt::Key_B,
         Tools::tr("Paint on what to remove. The right button paints foreground."), Labels},
        Label::Background));
    add(new LabelBrush(
        {"unknown", "foreground", Tools::tr("Edge brush (unknown)"), icon("brush", {104, 208, 120}), Qt::Key_U,
         Tools::tr("Paint along hair and fur to make it unknown, so that it is solved."), Labels},
        Label::Unknown));
    add(new LabelBrush({"eraser", "foreground", Tools::tr("Eraser"), icon("eraser"), Qt::Key_E,
                        Tools::tr("Take paint off again."), Labels},
                       Label::Unpainted));
    add(new Fill({"fill", "fill", Tools::tr("Fill"), icon("paint-bucket"), Qt::Key_G,
                  Tools::tr("Click an enclosed area to fill it."), Areas}));
    add(new Enclosure({"box", "lasso", Tools::tr("Box"), icon("bounding-box"), Qt::Key_M,
                       Tools::tr("Drag a box around the subject. All outside it becomes background."), Areas},
                      true));
    add(new Enclosure({"lasso", "box", Tools::tr("Lasso"), icon("lasso"), Qt::Key_L,
                       Tools::tr("Draw around the subject. All outside becomes background."), Areas},
                      false));
    add(new TouchUpBrush({"lighten", "darken", Tools::tr("Lighten matte"), icon("brightness-high"), Qt::Key_O,
                          Tools::tr("Paint to make the matte more solid."), TouchUps},
                         &Document::tone, 1));
    add(new TouchUpBrush({"darken", "lighten", Tools::tr("Darken matte"), icon("moon"), Qt::Key_D,
                          Tools::tr("Paint to make the matte clearer."), TouchUps},
                         &Document::tone, -1));
    add(new TouchUpBrush({"harden", "soften", Tools::tr("Harden edge"), icon("triangle"), Qt::Key_H,
                          Tools::tr("Paint along an edge to make it crisp."), TouchUps},
                         &Document::hardness, 1));
    add(new TouchUpBrush({"soften", "harden", Tools::tr("Soften edge"), icon("droplet"), Qt::Key_S,
                          Tools::tr("Paint along an edge to make it soft."), TouchUps},
                         &Document::hardness, -1));
    return tools;
}

} // namespace flyaway::gui
