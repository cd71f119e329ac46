#include "matting/matte_memory.hpp"

#include <cmath>

#include "imaging/changes.hpp"

namespace flyaway {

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
    TileSet estimate = changesIn(queue, before.prior.mask(), now.prior.mask(), size, masks_) |
                       changesIn(queue, before.prior.painted(), now.prior.painted(), size, paint_);
    if (now.coarse) {
        estimate = estimate | changedTiles(queue, before.coarse, now.coarse).grown(influence.coarse).finer(size);
    } else {
        now.tiles.forEach([&, &earlier = before.nearest](Point tile) {
            const size_t i = static_cast<size_t>(tile.y) * now.tiles.grid().width + tile.x;
            if (earlier[i] != now.nearest[i]) estimate.insert(tile);
        });
    }
    // No input is read beyond the ring around the solved tiles.
    estimate = estimate & now.tiles.grown(1);
    const TileSet stale = now.tiles & (labels.grown(influence.labels) | estimate.grown(influence.estimate));
    return {matte, stale, stale | labels};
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
