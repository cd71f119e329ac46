#include "imaging/changes.hpp"

#include <deque>
#include <mutex>

#include "flyaway/resize.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "changes.cl";
constexpr int chunkBytes = 256; // CHUNK

struct Revision {
    Identity before;
    Identity after;
    TileSet within;
};

std::mutex revisionsMutex;
std::deque<Revision> revisions;

/// Those of the tiles in which the pictures differ.
TileSet changedSquares(Queue& queue, const Image& before, const Image& after, int side, TileSet tiles) {
    if (before == after) return TileSet(tiles.picture());
    const Image marks{queue.upload<uint8_t>(tiles.marks()), {tiles.grid(), 1, Depth::U8}};
    const auto cost = static_cast<float>(after.format.pixelBytes() * side * side) / 8;
    queue.launch({file, "changes_find", cost}, {tiles.grid(), false}, before.buffer, after, after.format.planes, side,
                 marks);
    std::ranges::copy(queue.download(marks).samples<uint8_t>(), tiles.marks().begin());
    return tiles;
}

void paste(Queue& queue, const Image& patch, Point corner, const Image& target) {
    const Size chunks{divideUp(static_cast<int>(patch.format.rowBytes()), chunkBytes), patch.size().height};
    queue.launch({file, "changes_paste", 40}, {chunks, false}, patch, Int2{corner.x, corner.y}, target);
}

} // namespace

void noteRevision(const Image& before, const Image& after, const TileSet& within) {
    constexpr size_t mostKept = 16;
    const std::scoped_lock lock(revisionsMutex);
    revisions.push_front({before.identity(), after.identity(), within});
    if (revisions.size() > mostKept) revisions.pop_back();
}

TileSet revisedTiles(Identity before, const Image& after) {
    const std::scoped_lock lock(revisionsMutex);
    const auto found = std::ranges::find_if(
        revisions, [&](const Revision& each) { return each.before == before && each.after == after.identity(); });
    return found != revisions.end() ? found->within : TileSet::all(after.size());
}

TileSet changedTiles(Queue& queue, const Image& before, const Image& after) {
    return changedSquares(queue, before, after, tileSide, revisedTiles(before.identity(), after));
}

TileSet changedPixels(Queue& queue, const Image& before, const Image& after, Size size) {
    return changedSquares(queue, before, after, 1, TileSet::all(size));
}

std::vector<uint64_t> digestsUnder(Queue& queue, const TileSet& tiles, const Image& first, const Image& second) {
    std::vector<Int2> corners;
    tiles.forEach([&](Point tile) { corners.push_back({tile.x * tileSide, tile.y * tileSide}); });
    const auto count = static_cast<int>(corners.size());
    const Image digests = queue.image({{count, 1}, 2, Depth::F32});
    queue.launch({file, "changes_digest", 2000}, {digests.size(), false}, queue.upload<Int2>(corners), count, first,
                 second, Int2{first.format.planes, second.format.planes}, digests.buffer);
    const Picture found = queue.download(digests);
    return {found.samples<uint64_t>().begin(), found.samples<uint64_t>().end()};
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
