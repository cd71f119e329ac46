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
    static TileSet all(Size picture);

    Size picture() const { return picture_; }
    /// The number of tiles across and down.
    Size grid() const { return grid_; }
    bool contains(Point tile) const { return Rect::of(grid_).contains(tile) && marks_[index(tile)] != 0; }
    void insert(Point tile) { marks_[index(tile)] = 1; }
    /// Those of them that lie in the picture.
    void insertAll(Rect tiles);
    int count(Rect tiles) const;
    int count() const { return count(Rect::of(grid_)); }
    /// In tiles.
    Rect bounds() const;

    template <class Visit>
    void forEach(const Visit& visit) const {
        for (int y = 0; y < grid_.height; ++y) {
            for (int x = 0; x < grid_.width; ++x) {
                if (marks_[index({x, y})] != 0) visit(Point{x, y});
            }
        }
    }

    /// Of two sets of one picture.
    TileSet operator|(TileSet other) const;
    TileSet operator&(TileSet other) const;
    TileSet operator^(TileSet other) const;
    /// With all that are within so many tiles across and down.
    TileSet grown(int tiles) const;

    /// One byte a tile, row by row.
    std::span<uint8_t> marks() { return marks_; }
    std::span<const uint8_t> marks() const { return marks_; }

    /// The tiles of the picture of half the size that lie under these and their ring.
    TileSet coarser() const;
    /// The tiles of the picture of twice the size that lie over these.
    TileSet finer(Size picture) const;
    /// Rectangles of tiles that share the set out, with no more than `mostTiles` of it in each.
    std::vector<Rect> split(int mostTiles) const;

private:
    size_t index(Point tile) const { return static_cast<size_t>(tile.y) * grid_.width + tile.x; }

    Size picture_;
    Size grid_;
    std::vector<uint8_t> marks_;
};

} // namespace flyaway
