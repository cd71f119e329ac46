#include "gui/tools/brush.hpp"

#include <cmath>

namespace flyaway::gui {
namespace {

constexpr float largestSize = 2000;

} // namespace

Brush::Brush(Workspace& space, Info about, QString oppositeName, Editor::Plane touchUp)
    : Tool(space, std::move(about)), oppositeName_(std::move(oppositeName)), touchUp_(touchUp) {}

std::vector<ToolField> Brush::fields() {
    return {{.kind = ToolField::Kind::Slider,
             .name = tr("Size"),
             .get = [this] { return QVariant(size()); },
             .set = [this](const QVariant& value) { setSize(value.toFloat()); },
             .range = {1, largestSize, 0, NumberField::Unit::Pixels}}};
}

float Brush::photoSide() const {
    return editor().isOpen() ? static_cast<float>(document().size().longSide()) : 1350;
}

float Brush::size() const {
    return std::clamp(std::round(share_ * photoSide()), 1.F, largestSize);
}

void Brush::setSize(float size) {
    share_ = std::clamp(size, 1.F, largestSize) / photoSide();
    emit changed();
}

Dab Brush::dabOf(const Pointer& pointer) const {
    return {pointer.at, size() / 2 * (0.15F + 0.85F * pointer.pressure)};
}

void Brush::expectStroke() {
    if (touchUp_ != nullptr) editor().expectStroke(touchUp_);
}

void Brush::deactivate() {
    painting_ = false;
    last_.reset();
    editor().expectNoStroke();
}

void Brush::press(const Pointer& pointer) {
    painting_ = true;
    cover = {};
    // A pen leaves the tablet with no pressure, so the last radius would give the line a pointed start.
    last_ = Dab{pointer.shift && last_ ? last_->centre : pointer.at, dabOf(pointer).radius};
    move(pointer);
}

void Brush::move(const Pointer& pointer) {
    if (!painting_) return;
    const Dab next = dabOf(pointer);
    editor().markPainted(paint(*std::exchange(last_, next), next, pointer));
}

void Brush::release(const Pointer& pointer) {
    cover = {};
    if (std::exchange(painting_, false))
        editor().endStroke(pointer.opposite && !oppositeName_.isEmpty() ? oppositeName_ : info.name);
}

bool Brush::key(ToolKey key, bool /*shift*/) {
    if (key != ToolKey::Escape || !std::exchange(painting_, false)) return false;
    editor().cancelStroke();
    return true;
}

} // namespace flyaway::gui
