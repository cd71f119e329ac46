#include "selection/subject_outlines.hpp"

#include "finder/logits.hpp"
#include "flyaway/resize.hpp"
#include "imaging/morphology.hpp"

namespace flyaway {
namespace {

/// Half the width of the widest sliver, as a share of the photo's side.
constexpr float sliverReach = 1.F / 128;
constexpr float surelyOff = -8;

Size commonSize(const Outline& first, const Outline& second) {
    return std::max(first.logits.size(), second.logits.size(), [](Size a, Size b) { return a.area() < b.area(); });
}

Picture logitsAt(Queue& queue, const Outline& outline, Size size) {
    if (outline.logits.size() == size) return outline.logits;
    return queue.download(resize(queue, queue.upload(outline.logits), size, {.filter = Filter::Bilinear}));
}

/// By winding, so that a lasso that overshoots its start has no hole there.
bool encloses(std::span<const Position> lasso, Position at) {
    int winding = 0;
    Position from = lasso.back();
    for (const Position to : lasso) {
        if ((from.y < at.y) != (to.y < at.y) && at.x < from.x + (to.x - from.x) * (at.y - from.y) / (to.y - from.y))
            winding += from.y < to.y ? 1 : -1;
        from = to;
    }
    return winding != 0;
}

} // namespace

Outline united(Queue& queue, const Outline& first, const Outline& second) {
    const Size size = commonSize(first, second);
    return {combined(logitsAt(queue, first, size), logitsAt(queue, second, size), std::ranges::max),
            std::max(first.doubt, second.doubt)};
}

Outline without(Queue& queue, const Outline& outline, const Outline& cut) {
    const Size size = commonSize(outline, cut);
    const float reach = sliverReach * static_cast<float>(size.longSide());
    const Picture gone = logitsAt(queue, cut, size);
    const Picture left =
        combined(logitsAt(queue, outline, size), gone, [](float kept, float taken) { return std::min(kept, -taken); });
    const Picture thick = queue.download(dilate(queue, dilate(queue, queue.upload(left), -reach), reach));
    const Picture nearCut = queue.download(dilate(queue, queue.upload(gone), 3 * reach));
    const Picture allowed = combined(thick, nearCut, [](float kept, float near) { return std::max(kept, -near); });
    return {combined(left, allowed, std::ranges::min), std::max(outline.doubt, cut.doubt)};
}

Outline within(const Outline& outline, std::span<const Position> lasso, Size photo) {
    const Size size = outline.logits.size();
    const auto inPhoto = [](int cell, int cells, int pixels) {
        return (static_cast<float>(cell) + 0.5F) * static_cast<float>(pixels) / static_cast<float>(cells);
    };
    WritablePicture logits = outline.logits.copy();
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const Position at{inPhoto(x, size.width, photo.width), inPhoto(y, size.height, photo.height)};
            if (float& logit = logits.row<float>(y)[x]; logit > surelyOff && !encloses(lasso, at)) logit = surelyOff;
        }
    }
    return {std::move(logits), outline.doubt};
}

double shareOf(const Outline& outline) {
    const auto on = std::ranges::count_if(outline.logits.samples<float>(), [](float logit) { return logit > 0; });
    return static_cast<double>(on) / static_cast<double>(outline.logits.size().area());
}

} // namespace flyaway
