#include "pipeline/recolour.hpp"

#include <cmath>

#include "pipeline/laid_map.hpp"
#include "selection/infill.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "recolour.cl";

/// The colours of the most solid pixels in each cell, carried on over the rest.
LaidMap solidColours(Queue& queue, const Image& colours, const Image& matte, float grain) {
    const int cell = std::max(static_cast<int>(std::lround(grain)), 1);
    const Size size{divideUp(colours.size().width, cell), divideUp(colours.size().height, cell)};
    const Image weighted = queue.image({size, 4});
    queue.launch({file, "recolour_solid", static_cast<float>(2 * cell * cell)}, {size}, colours, matte, cell, weighted);
    return LaidMap::at(infill(queue, weighted), {}, {static_cast<float>(cell), static_cast<float>(cell)});
}

} // namespace

Image recolour(Queue& queue, const Image& colours, const Image& matte, const Recolouring& how) {
    const LaidMap solid = how.decontaminate > 0 ? solidColours(queue, colours, matte, how.grain) : LaidMap();
    Image result = queue.image(colours.format);
    queue.launch({file, "recolour_apply", 2}, {colours.size()}, colours, matte, solid.image,
                 solid.viewOf(Rect::of(colours.size())), how.decontaminate, how.paint, int{how.linear}, result);
    return result;
}

} // namespace flyaway
