#pragma once

#include <cstdint>
#include <vector>

#include "flyaway/queue.hpp"
#include "flyaway/tile_set.hpp"

namespace flyaway {

/// How a set is cut into bands that are worked through one by one, which bounds the memory that they take.
struct Tiling {
    int mostTiles = 4096;
    /// How far, in tiles, a result depends on other active tiles.
    int margin = 1;
    /// How far it depends on tiles of the set that need only be visible.
    int context = 0;
};

/// Storage for some tiles and the ring of tiles around them, so that time and memory follow the unknown region and not
/// the picture. A kernel takes it as BAND of kernels/band.clh, which describes the planes.
class Band {
public:
    /// The tiles that a launch covers. Each includes the ones before it.
    enum Reach : int {
        Own,     ///< whose results count
        Active,  ///< with those of the margin, which are computed for the sake of their neighbours
        Visible, ///< with those of the context, and the ring around all as far as it lies in the picture
        Stored   ///< with the rest of the ring
    };

    /// The wanted tiles in `own`, which are the set's too, and the set's tiles that they depend on.
    struct Part {
        const TileSet& set;
        const TileSet& wanted;
        Rect own;
        Tiling tiling;
    };

    Band(Queue& queue, const Part& part);
    Band(Queue& queue, const TileSet& set) : Band(queue, {set, set, set.bounds(), {.margin = 0}}) {}
    /// Bands whose lists are one upload. A kernel has to move `tiles` on by `first()` for them.
    static std::vector<Band> together(Queue& queue, std::span<const Part> parts);
    int first() const { return first_; }

    /// The active tiles and those of the context, which follow them in the list.
    int countOfSet() const { return countOfSet_; }
    int count(Reach reach) const { return counts_[reach]; }
    Grid grid(Reach reach) const { return {{tileSide * tileSide, count(reach)}}; }
    /// The top left pixel of each tile, in the order of the launches.
    const std::vector<Point>& corners() const { return corners_; }

    /// The pixels around its tiles of the set.
    Rect bounds() const;

    /// Uninitialised planes.
    Buffer planes(Queue& queue, int count, Depth depth = Depth::F32) const;
    /// Copies the own tiles of one float plane into a float image of the picture's size. With `steps` the values
    /// are rounded to so many between 0 and 1.
    void store(Queue& queue, const Buffer& planes, int plane, const Image& image, int steps = 0) const;

    void bind(Queue::Arguments& arguments) const;

private:
    /// As Tile in kernels/band.clh.
    struct Tile;
    /// Appends its list to a table.
    Band(const Part& part, std::vector<Tile>& table);

    std::array<int, 4> counts_{};
    int countOfSet_ = 0;
    int first_ = 0;
    std::vector<Point> corners_;
    int pitch_ = 0;
    Buffer tiles_;
};

/// Calls `work` with each band of the wanted tiles of a set, as a step of the job's progress.
void forEachBand(Queue& queue, const TileSet& set, const TileSet& wanted, Tiling tiling,
                 const std::function<void(const Band&)>& work);

} // namespace flyaway
