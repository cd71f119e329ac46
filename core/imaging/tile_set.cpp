#include "flyaway/tile_set.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace flyaway {
namespace {

void splitInto(const TileSet& set, Rect tiles, int mostTiles, std::vector<Rect>& parts) {
    const int count = set.count(tiles);
    if (count <= mostTiles) {
        if (count > 0) parts.push_back(tiles);
        return;
    }
    Rect first = tiles;
    Rect second = tiles;
    if (tiles.width() > tiles.height()) {
        first.right = second.left = std::midpoint(tiles.left, tiles.right);
    } else {
        first.bottom = second.top = std::midpoint(tiles.top, tiles.bottom);
    }
    splitInto(set, first, mostTiles, parts);
    splitInto(set, second, mostTiles, parts);
}

} // namespace

TileSet::TileSet(Size picture)
    : picture_(picture),
      grid_{divideUp(picture.width, tileSide), divideUp(picture.height, tileSide)},
      marks_(grid_.area()) {}

TileSet TileSet::all(Size picture) {
    TileSet result(picture);
    result.insertAll(Rect::of(result.grid_));
    return result;
}

void TileSet::insertAll(Rect tiles) {
    tiles = tiles.clipped(Rect::of(grid_));
    for (int y = tiles.top; y < tiles.bottom; ++y) std::fill_n(&marks_[index({tiles.left, y})], tiles.width(), 1);
}

int TileSet::count(Rect tiles) const {
    int total = 0;
    for (int y = tiles.top; y < tiles.bottom; ++y) {
        for (int x = tiles.left; x < tiles.right; ++x) total += marks_[index({x, y})];
    }
    return total;
}

Rect TileSet::bounds() const {
    Rect tiles;
    forEach([&](Point tile) { tiles = tiles.united(Rect::at(tile, {1, 1})); });
    return tiles;
}

TileSet TileSet::operator|(TileSet other) const {
    std::ranges::transform(marks_, other.marks_, other.marks_.begin(), std::bit_or<>());
    return other;
}

TileSet TileSet::operator&(TileSet other) const {
    std::ranges::transform(marks_, other.marks_, other.marks_.begin(), std::bit_and<>());
    return other;
}

TileSet TileSet::operator^(TileSet other) const {
    std::ranges::transform(marks_, other.marks_, other.marks_.begin(), std::bit_xor<>());
    return other;
}

TileSet TileSet::grown(int tiles) const {
    TileSet result(picture_);
    forEach([&](Point tile) { result.insertAll(Rect::at(tile, {1, 1}).grown(tiles)); });
    return result;
}

TileSet TileSet::coarser() const {
    TileSet result(picture_.halved());
    forEach([&](Point tile) {
        result.insertAll(Rect{(tile.x - 1) >> 1, (tile.y - 1) >> 1, (tile.x + 1) / 2 + 1, (tile.y + 1) / 2 + 1});
    });
    return result;
}

TileSet TileSet::finer(Size picture) const {
    TileSet result(picture);
    forEach([&](Point tile) { result.insertAll(Rect::at({2 * tile.x, 2 * tile.y}, {2, 2})); });
    return result;
}

std::vector<Rect> TileSet::split(int mostTiles) const {
    std::vector<Rect> parts;
    splitInto(*this, bounds(), mostTiles, parts);
    return parts;
}

} // namespace flyaway
