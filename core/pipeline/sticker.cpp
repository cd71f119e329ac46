#include "pipeline/sticker.hpp"

#include <cmath>
#include <numbers>

#include "flyaway/convolution.hpp"
#include "flyaway/expression.hpp"
#include "imaging/flat_tiles.hpp"
#include "selection/float_map.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "sticker.cl";
/// A wider outline is worked out on cells of several pixels, which a rim this many cells away does not show.
constexpr float leastCells = 12;

/// Sets to `value` the regions of a condition that are smaller than `area`, but for the largest and any on the border.
void overwriteSmall(Queue& queue, const Image& inside, const Expression& condition, float area, float value,
                    WritablePicture& changed) {
    const Image mask = evaluate(queue, condition, {{"inside", inside}}, inside.format.with(Depth::U8));
    const Regions parts = findRegions(queue.download(mask), 255, Connectivity::Four);
    const Rect inner = Rect::of(inside.size()).grown(-1);
    const int largest = parts.largest();
    forEachPixel(parts, inside.size(), [&](size_t i, int number) {
        const Regions::Region& part = parts.regions[number];
        if (static_cast<float>(part.area) >= area || number == largest || part.bounds.clipped(inner) != part.bounds)
            return;
        if (changed.size() != inside.size()) changed = queue.download(inside).copy();
        changed.samples<float>()[i] = value;
    });
}

/// `width` is in cells, and `cell` in pixels.
Image withoutPinholesAndIslands(Queue& queue, const Image& inside, float width, float cell) {
    const Expression depth = Expression::input("inside");
    const float disc = std::numbers::pi_v<float> * (width + 1) * (width + 1);
    WritablePicture changed;
    overwriteSmall(queue, inside, depth < cell, disc, cell, changed);
    overwriteSmall(queue, inside, depth > -cell, 1.4F * disc, -cell, changed);
    return changed.size() == inside.size() ? queue.upload(std::move(changed)) : inside;
}

} // namespace

LaidMap outlineOf(Queue& queue, const Image& cutout, float width, Rect within, float finest, float faintest) {
    const int cell = std::max(static_cast<int>(std::min(std::max(width / leastCells, finest), width / 2)), 1);
    const auto side = static_cast<float>(cell);
    const float cells = width / side;
    // Blurring the distance rounds the cusps between the arcs around two strands.
    const float sigma = cells / 4;
    const int reach = static_cast<int>(cells + 2.5F * sigma) + 3;
    const Rect area = within.clipped(Rect::of(cutout.size()).grown(reach * cell)).grown(reach * cell);
    const Format format{{divideUp(area.width(), cell), divideUp(area.height(), cell)}};

    Image map = queue.image(format);
    queue.launch({file, "sticker_seed", static_cast<float>(cell * cell)}, {format.size}, cutout,
                 Int2{area.left, area.top}, cell, cells, faintest, map);
    const Image flats = flatTiles(queue, map, reach);
    for (const int across : {0, 1}) {
        const Image spread = queue.image(format);
        queue.launch({file, "sticker_spread", static_cast<float>(reach) / 6}, {format.size}, map, flats, across, reach,
                     cells, side, spread);
        map = spread;
    }
    if (sigma >= 0.5F) map = convolve(queue, map, Weights::gaussian(sigma), Border::Clamp);
    if (cells >= 2) map = withoutPinholesAndIslands(queue, map, cells, side);
    return LaidMap::at(map, {static_cast<float>(area.left), static_cast<float>(area.top)}, {side, side});
}

Image overOutline(Queue& queue, const Image& framed, const LaidMap& outline, Rect frame, const Float4& colour,
                  Blending blending, const Format& format) {
    const float scale = static_cast<float>(format.size.longSide()) / static_cast<float>(frame.size().longSide());
    Image result = queue.image(format);
    queue.launch({file, "sticker_paint", 2}, {format.size}, framed, outline.image, outline.viewOf(frame), scale, colour,
                 blending, result);
    return result;
}

} // namespace flyaway
