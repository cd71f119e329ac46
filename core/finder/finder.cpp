#include "flyaway/finder.hpp"

#include <algorithm>

#include "finder/logits.hpp"
#include "finder/outline_choice.hpp"
#include "finder/sam.hpp"

namespace flyaway {
namespace {

Point cellAt(const Picture& logits, Position at, Size photo) {
    const Size size = logits.size();
    return {std::clamp(static_cast<int>(at.x * size.width / photo.width), 0, size.width - 1),
            std::clamp(static_cast<int>(at.y * size.height / photo.height), 0, size.height - 1)};
}

Picture withPart(const Picture& logits, const Picture& part, bool added) {
    return combined(logits, part,
                    [=](float own, float other) { return added ? std::max(own, other) : std::min(own, -other); });
}

} // namespace

EncodedPhoto Finder::encode(Queue& queue, const Image& photo) const {
    return Sam::on(queue, models_).encode(queue, photo);
}

Outline Finder::outline(Queue& queue, const EncodedPhoto& encoded, const Prompt& prompt) const {
    if (!prompt.box && prompt.points.empty()) throw Error("A prompt needs a box, or a point on the object.");
    const Sam& sam = Sam::on(queue, models_);
    const auto clicked = [&](Position at, int step) {
        // To SAM, the whole may be all things of a kind.
        const Picture all = logitsOfClick(sam.decode(queue, encoded, {.points = {at}}), step);
        return pieceAt(all, cellAt(all, at, encoded.size));
    };
    Picture logits = prompt.box ? logitsOfBox(sam.decode(queue, encoded, {.box = prompt.box}))
                                : clicked(prompt.points.front(), prompt.step);
    if (prompt.points.size() + prompt.notPoints.size() > (prompt.box ? 0 : 1)) {
        // Without the first mask to correct, SAM takes several clicks for several small parts.
        logits = logitsOfMask(sam.decode(queue, encoded, prompt, logits), 0);
        // It may overrule a click, and users may not be overruled.
        for (const bool on : {true, false}) {
            for (const Position at : on ? prompt.points : prompt.notPoints) {
                if ((logits.value(cellAt(logits, at, encoded.size)) > 0) != on)
                    logits = withPart(logits, clicked(at, Prompt::steps - 1), on);
            }
        }
    }
    return {logits, 1 - steadinessOf(logits)};
}

Image maskOf(Queue& queue, const Outline& outline, Size size) {
    const Image logits = queue.upload(outline.logits);
    Image mask = queue.image({size, 1, Depth::U8});
    queue.launch({"outline.cl", "outline_mask", 2}, {size}, logits, mask);
    return mask;
}

} // namespace flyaway
