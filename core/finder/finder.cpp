#include "flyaway/finder.hpp"

#include <algorithm>

#include "finder/sam.hpp"
#include "flyaway/resize.hpp"

namespace flyaway {
namespace {

int areaOf(const Picture& logits) {
    return static_cast<int>(std::ranges::count_if(logits.samples<float>(), [](float logit) { return logit > 0; }));
}

} // namespace

EncodedPhoto Finder::encode(Queue& queue, const Image& photo) const {
    return Sam::on(queue, models_).encode(queue, photo);
}

Outline Finder::outline(Queue& queue, const EncodedPhoto& encoded, const Prompt& prompt) const {
    if (!prompt.box && prompt.points.empty()) throw Error("A prompt needs a box, or a point on the object.");
    const SamMasks masks = Sam::on(queue, models_).decode(queue, encoded, prompt);
    int chosen = 0;
    if (!prompt.box && prompt.points.size() == 1 && prompt.notPoints.empty()) {
        std::array order{1, 2, 3};
        std::ranges::stable_sort(order, std::greater(), [&](int mask) { return areaOf(masks.logits.at(mask)); });
        chosen = order.at(std::clamp(prompt.step, 0, Prompt::steps - 1));
    }
    return {masks.logits.at(chosen), 1 - masks.scores.at(chosen)};
}

Image maskOf(Queue& queue, const Outline& outline, Size size) {
    const Image logits = queue.upload(outline.logits);
    Image mask = queue.image({size, 1, Depth::U8});
    queue.launch({"outline.cl", "outline_mask", 2}, {size}, logits, mask);
    return mask;
}

} // namespace flyaway
