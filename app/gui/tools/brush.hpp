#pragma once

#include <optional>

#include "editing/painting.hpp"
#include "gui/tools/tool.hpp"

namespace flyaway::gui {

/// What all brushes share: a size of their own, pressure, straight lines with Shift, and one undo step for a stroke.
class Brush : public Tool {
    Q_OBJECT

public:
    /// `oppositeName` is what History calls a stroke with the right button, if that does something else.
    /// The memory for a stroke on the plane `touchUp` is made ready from the moment that the brush is chosen.
    Brush(Workspace& space, Info about, QString oppositeName = {}, Editor::Plane touchUp = nullptr);

    std::vector<ToolField> fields() override;
    float size() const override;
    void setSize(float size) override;

    void activate() override { expectStroke(); }
    void deactivate() override;
    void hover(const Pointer& /*pointer*/) override { expectStroke(); }
    void documentChanged() override { painting_ = false; }
    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool key(ToolKey key, bool shift) override;

protected:
    /// Paints on what Editor::beginStroke() gives, and returns the pixels that it may have changed.
    virtual Rect paint(Dab from, Dab to, const Pointer& pointer) = 0;

    /// Of the stroke under way, for paintLayer().
    StrokeCover cover;

private:
    void expectStroke();
    Dab dabOf(const Pointer& pointer) const;
    float photoSide() const;

    QString oppositeName_;
    Editor::Plane touchUp_;
    /// Of the photo's long side, since a brush that suits one photo is far too small or large for another.
    float share_ = 1.F / 45;
    bool painting_ = false;
    std::optional<Dab> last_;
};

} // namespace flyaway::gui
