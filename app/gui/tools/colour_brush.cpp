// The brush that paints on the cut-out's colours.
#include <QCoreApplication>
#include <cmath>

#include "gui/document/workspace.hpp"
#include "gui/theme.hpp"
#include "gui/tools/brush.hpp"

namespace flyaway::gui {
namespace {

struct ColourWords {
    Q_DECLARE_TR_FUNCTIONS(ColourWords)
};

class ColourBrush : public Brush {
public:
    ColourBrush(Workspace& space, Info about) : Brush(space, std::move(about), {}, &Document::colour) {}

    std::vector<ToolField> fields() override {
        std::vector<ToolField> all = Brush::fields();
        all.push_back(sliderField(ColourWords::tr("Hardness"), tip_.hardness));
        all.push_back(sliderField(ColourWords::tr("Opacity"), tip_.opacity, {.low = 0.01}));
        ToolField& colour = all.emplace_back(colourField(ColourWords::tr("Colour"), colour_));
        colour.set = [this, set = colour.set](const QVariant& chosen) {
            set(chosen);
            hasColour_ = true;
        };
        return all;
    }

    QCursor cursor() const override {
        if (!picking_) return Brush::cursor();
        // With its tip at the hot spot.
        static const QCursor dropper(icon("eyedropper", Qt::white).pixmap(QSize(20, 20), 1), 1, 18);
        return dropper;
    }

    void activate() override {
        picking_ = !hasColour_;
        Brush::activate();
    }

    void hover(const Pointer& pointer) override {
        picking_ = picks(pointer);
        Brush::hover(pointer);
    }

    void press(const Pointer& pointer) override {
        picking_ = picks(pointer);
        picking_ ? pick(pointer.at) : Brush::press(pointer);
    }

    void move(const Pointer& pointer) override { picking_ ? pick(pointer.at) : Brush::move(pointer); }

protected:
    Rect paint(Dab from, Dab to, const Pointer& /*pointer*/) override {
        Editor::Stroke& stroke = editor().beginStroke(&Document::colour);
        const std::array colour{colour_.red, colour_.green, colour_.blue};
        return paintLayer(stroke.canvas, stroke.before, cover, from, to, tip_, colour);
    }

private:
    bool picks(const Pointer& pointer) const { return pointer.alt || pointer.opposite || !hasColour_; }

    /// From a small copy of the photo, since a single pixel of hair is a glint or a shadow.
    void pick(Position at) {
        const std::shared_ptr<const Preview> preview = workspace().previews().sources().settled;
        const Size photo = document().size();
        if (!preview ||
            !Rect::of(photo).contains({static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))}))
            return;
        const auto [level, number] =
            preview->photo.levelFor(std::min(325.F / static_cast<float>(photo.longSide()), 1.F));
        try {
            const Picture pixel =
                Queue(*preview->device)
                    .downloadPixel(level, {static_cast<int>(at.x) >> number, static_cast<int>(at.y) >> number});
            const auto values = pixel.samples<uint8_t>();
            colour_ = {values[0], values[1], values[2]};
            hasColour_ = true;
        } catch (const DeviceFailure& failure) {
            workspace().announce(QString::fromStdString(messageOf(failure)));
        }
    }

    Tip tip_{.hardness = 0.3F};
    Colour colour_{128, 128, 128};
    bool hasColour_ = false;
    bool picking_ = true;
};

} // namespace

void addColourBrush(Tools& tools, Workspace& space) {
    tools.push_back(std::make_unique<ColourBrush>(
        space, Tool::Info{.id = "colour",
                          .name = ColourWords::tr("Colour brush"),
                          .icon = icon("palette"),
                          .shortcut = Qt::Key_C,
                          .hint = ColourWords::tr("Click a colour in the photo, then paint it over tinged hair. "
                                                  "Alt or the right button picks another."),
                          .group = Tool::Group::TouchUps}));
}

} // namespace flyaway::gui
