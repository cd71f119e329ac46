#include "selection/infill.hpp"

#include "flyaway/resize.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "infill.cl";

/// The weights are the alpha. `gain` turns one into how far the level's own colour counts.
Image filled(Queue& queue, const Image& weighted, float gain) {
    const Size size = weighted.size();
    const Image coarse =
        size.longSide() > 1 ? filled(queue, halve(queue, weighted, Filter::Bilinear), 2 * gain) : Image{};
    Image result = queue.image({size, 3});
    queue.launch({file, "infill_push", 2}, {size}, weighted, coarse, gain, result);
    return result;
}

} // namespace

Image infill(Queue& queue, const Image& colours, const FloatMap& weights) {
    const Image weighted = queue.image({colours.size(), 4});
    queue.launch({file, "infill_weigh"}, {colours.size()}, colours, queue.upload(weights.picture()), weighted);
    return infill(queue, weighted);
}

Image infill(Queue& queue, const Image& weighted) {
    return filled(queue, weighted, 1);
}

} // namespace flyaway
