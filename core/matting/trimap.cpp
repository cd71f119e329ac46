#include "flyaway/trimap.hpp"

#include <numbers>

namespace flyaway {
namespace {

float widthOf(size_t unknownPixels, size_t steps) {
    // A curve that runs every way alike makes 4/pi steps for each pixel of its length, and a band has two sides.
    const double length = static_cast<double>(std::max<size_t>(steps, 1)) * std::numbers::pi / 8;
    return static_cast<float>(static_cast<double>(unknownPixels) / length);
}

} // namespace

Trimap::Trimap(Queue& queue, Image labels) : labels_(std::move(labels)), unknownTiles_(labels_.size()) {
    const Size grid = unknownTiles_.grid();
    const Image census = queue.image({grid, 4, Depth::F32});
    queue.launch({"trimap.cl", "trimap_census", 40}, {grid, false}, labels_, census.buffer);
    census_ = queue.download(census);
    for (int y = 0; y < grid.height; ++y) {
        for (int x = 0; x < grid.width; ++x) {
            const TileCensus& tile = census_.row<TileCensus>(y)[x];
            if (tile.unknown > 0) unknownTiles_.insert({x, y});
            unknownPixels_ += tile.unknown;
            outline_ += tile.outline;
            hasForeground_ |= tile.foreground >= 0;
            hasBackground_ |= tile.background >= 0;
        }
    }
}

float Trimap::bandWidth() const {
    return widthOf(unknownPixels_, outline_);
}

TileSet Trimap::tilesWiderThan(float pixels) const {
    constexpr int reach = 4;
    TileSet wide(size());
    unknownTiles_.forEach([&](Point tile) {
        const Rect near = Rect::at(tile, {1, 1}).grown(reach).clipped(Rect::of(wide.grid()));
        size_t unknown = 0;
        size_t steps = 0;
        for (int y = near.top; y < near.bottom; ++y) {
            for (const TileCensus& other : census_.row<TileCensus>(y).subspan(near.left, near.width())) {
                unknown += other.unknown;
                steps += other.outline;
            }
        }
        if (widthOf(unknown, steps) > pixels) wide.insert(tile);
    });
    return wide;
}

std::vector<Point> Trimap::nearest(int TileCensus::* kind) const {
    const int columns = census_.size().width;
    const auto tiles = census_.samples<TileCensus>();
    const auto count = static_cast<int>(tiles.size());
    constexpr Point none{-1, -1};
    std::vector<Point> found(tiles.size(), none);
    std::vector<int> frontier;
    frontier.reserve(tiles.size());
    for (int i = 0; i < count; ++i) {
        const int pixel = tiles[i].*kind;
        if (pixel < 0) continue;
        found[i] = {i % columns * tileSide + pixel % tileSide, i / columns * tileSide + pixel / tileSide};
        frontier.push_back(i);
    }
    // Breadth first, so each tile hears first from the nearest.
    for (size_t next = 0; next < frontier.size(); ++next) {
        const int i = frontier[next];
        const int x = i % columns;
        for (const int near : {x > 0 ? i - 1 : i, x + 1 < columns ? i + 1 : i, i - columns, i + columns}) {
            if (near < 0 || near >= count || found[near] != none) continue;
            found[near] = found[i];
            frontier.push_back(near);
        }
    }
    return found;
}

std::vector<Int4> Trimap::nearestKnownPixels() const {
    const auto foreground = nearest(&TileCensus::foreground);
    const auto background = nearest(&TileCensus::background);
    std::vector<Int4> both(foreground.size());
    std::ranges::transform(foreground, background, both.begin(),
                           [](Point f, Point b) { return Int4{f.x, f.y, b.x, b.y}; });
    return both;
}

Trimap Trimap::halved(Queue& queue, Quorum quorum) const {
    return {queue, halveLabels(queue, labels_, quorum)};
}

Image halveLabels(Queue& queue, const Image& labels, Trimap::Quorum quorum) {
    Image result = queue.image(labels.format.with(labels.size().halved()));
    const Size rows{divideUp(result.size().width, tileSide), result.size().height};
    queue.launch({"trimap.cl", "trimap_halve", 6}, {rows, false}, labels, quorum, result);
    return result;
}

Image drawTrimap(Queue& queue, const Image& labels, Depth depth, const Image& between) {
    Image result = queue.image(labels.format.with(depth));
    queue.launch({"trimap.cl", "trimap_draw", 0.4F}, {labels.size()}, labels, 128.0F / 255, between, result);
    return result;
}

} // namespace flyaway
