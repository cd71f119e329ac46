#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "flyaway/geometry.hpp"

namespace flyaway {

constexpr int tileSide = 16;

/// The tiles of a picture on which there is work to do.
class TileSet {
public:
    explicit TileSet(Size picture);

    Size picture() const { return picture_; }
    /// The number of tiles across and down.
    Size grid() const { return grid_; }
    bool contains(Point tile) const { return Rect::of(grid_).contains(tile) && marks_[index(tile)] != 0; }
    void insert(Point tile) { marks_[index(tile)] = 1; }
    int count(Rect tiles) const;
    int count() const { return count(Rect::of(grid_)); }

    /// One byte a tile, row by row.
    std::span<uint8_t> marks() { return marks_; }
    std::span<const uint8_t> marks() const { return marks_; }

    /// The tiles of the picture of half the size that lie under these and their ring.
    TileSet coarser() const;
    /// Rectangles of tiles that share the set out, with no more than `mostTiles` of it in each.
    std::vector<Rect> split(int mostTiles) const;

private:
    size_t index(Point tile) const { return static_cast<size_t>(tile.y) * grid_.width + tile.x; }

    Size picture_;
    Size grid_;
    std::vector<uint8_t> marks_;
};

} // namespace flyaway
