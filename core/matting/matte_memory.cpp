#include "matting/matte_memory.hpp"

#include <cmath>
#include <utility>

#include "imaging/changes.hpp"

namespace flyaway {
namespace {

size_t indexIn(const TileSet& set, Point tile) {
    return static_cast<size_t>(tile.y) * set.grid().width + tile.x;
}

} // namespace

TileSet MatteMemory::changesIn(Queue& queue, const Prior::Scaled& before, const Prior::Scaled& after, Size level,
                               Comparison& last) {
    if (before.image.format != after.image.format || before.scale != after.scale) return TileSet::all(level);
    TileSet result(level);
    if (before.image == after.image) return result;
    if (last.before != before.image.identity() || last.after != after.image.identity())
        last = {before.image.identity(), after.image.identity(), changedTiles(queue, before.image, after.image)};
    // Sampling reads a pixel to either side.
    const auto tileAt = [&](int pixel, int axis) {
        return static_cast<int>(std::floor(static_cast<float>(pixel) / after.scale[axis] / tileSide));
    };
    last.changed.forEach([&](Point tile) {
        const Rect read = Rect::at({tile.x * tileSide, tile.y * tileSide}, {tileSide, tileSide}).grown(1);
        result.insertAll(
            Rect{tileAt(read.left, 0), tileAt(read.top, 1), tileAt(read.right, 0) + 1, tileAt(read.bottom, 1) + 1});
    });
    return result;
}

MatteMemory::Recalled MatteMemory::recall(Queue& queue, int depth, const LevelInputs& now, Influence influence) {
    const auto found = records_.find(depth);
    if (found == records_.end()) return {{}, now.tiles, now.tiles};
    const auto& [before, matte] = found->second;
    if (before.method != now.method || before.photo != now.photo) return {{}, now.tiles, now.tiles};

    const Size size = now.photo.size();
    const TileSet labels = changedTiles(queue, before.labels, now.labels) | (before.tiles ^ now.tiles);
    const TileSet prior = changesIn(queue, before.prior.mask(), now.prior.mask(), size, masks_) |
                          changesIn(queue, before.prior.painted(), now.prior.painted(), size, paint_);
    TileSet estimate(size);
    if (now.coarse) {
        estimate = changedTiles(queue, before.coarse, now.coarse).grown(influence.coarse).finer(size);
    } else {
        now.tiles.forEach([&, &earlier = before.nearest](Point tile) {
            if (const size_t i = indexIn(now.tiles, tile); earlier[i] != now.nearest[i]) estimate.insert(tile);
        });
    }
    // No input is read beyond the ring around the solved tiles.
    const TileSet read = now.tiles.grown(1);
    const TileSet repainted = labels.grown(influence.labels) | (prior & read).grown(influence.estimate);
    return {matte, now.tiles & (repainted | (estimate & read).grown(influence.estimate)), repainted};
}

void MatteMemory::sift(Queue& queue, int depth, const Image& coarse, const Image& layers, Influence influence,
                       Recalled& recalled) {
    TileSet& stale = recalled.stale;
    const std::vector<uint64_t> found = digestsUnder(queue, stale, coarse, layers);
    std::vector<uint64_t>& kept = digests_[depth];
    kept.resize(stale.grid().area());
    TileSet altered(stale.picture());
    auto digest = found.begin();
    stale.forEach([&](Point tile) {
        if (std::exchange(kept[indexIn(stale, tile)], *digest) != *digest) altered.insert(tile);
        ++digest;
    });
    stale = stale & (recalled.repainted | altered.grown(influence.estimate));
}

void MatteMemory::note(int depth, LevelInputs inputs, Image matte) {
    records_.insert_or_assign(depth, Record{std::move(inputs), std::move(matte)});
}

Image MatteMemory::halved(Queue& queue, int depth, const Image& image, Filter filter) {
    Halving& kept = halvings_[{depth, filter}];
    if (kept.source != image.identity()) kept = {image.identity(), halve(queue, image, filter)};
    return kept.result;
}

} // namespace flyaway
