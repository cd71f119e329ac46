#include "imaging/changes.hpp"

#include "flyaway/resize.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "changes.cl";
constexpr int chunkBytes = 256; // CHUNK

TileSet changedSquares(Queue& queue, const Image& before, const Image& after, int side, Size size) {
    TileSet tiles(size);
    if (before == after) return tiles;
    const Image marks = queue.image({tiles.grid(), 1, Depth::U8});
    const auto cost = static_cast<float>(after.format.pixelBytes() * side * side) / 8;
    queue.launch({file, "changes_find", cost}, {tiles.grid(), false}, before.buffer, after, side, marks);
    std::ranges::copy(queue.download(marks).samples<uint8_t>(), tiles.marks().begin());
    return tiles;
}

void paste(Queue& queue, const Image& patch, Point corner, const Image& target) {
    const Size chunks{divideUp(static_cast<int>(patch.format.rowBytes()), chunkBytes), patch.size().height};
    queue.launch({file, "changes_paste", 40}, {chunks, false}, patch, Int2{corner.x, corner.y}, target);
}

} // namespace

TileSet changedTiles(Queue& queue, const Image& before, const Image& after) {
    return changedSquares(queue, before, after, tileSide, after.size());
}

TileSet changedPixels(Queue& queue, const Image& before, const Image& after, Size size) {
    return changedSquares(queue, before, after, 1, size);
}

Image copyOf(Queue& queue, const Image& image) {
    Image copy = queue.image(image.format);
    paste(queue, image, {}, copy);
    return copy;
}

Image halveAgain(Queue& queue, const Image& source, const Image& earlier, Rect& changed) {
    if (changed.empty()) return earlier;
    changed = Rect{changed.left / 2, changed.top / 2, divideUp(changed.right, 2), divideUp(changed.bottom, 2)}
                  .grown(1)
                  .clipped(Rect::of(earlier.size()));
    const Rect under{2 * changed.left, 2 * changed.top, 2 * changed.right, 2 * changed.bottom};
    Image result = copyOf(queue, earlier);
    paste(queue, resize(queue, source, changed.size(), {.filter = Filter::Bilinear, .region = under}), changed.corner(),
          result);
    return result;
}

} // namespace flyaway
