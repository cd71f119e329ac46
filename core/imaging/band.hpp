#pragma once

#include <cstdint>
#include <vector>

#include "flyaway/queue.hpp"
#include "flyaway/tile_set.hpp"

namespace flyaway {

/// Storage for some tiles and the ring of tiles around them, so that time and memory follow the unknown region and not
/// the picture. A kernel takes it as BAND of kernels/band.clh, which describes the planes.
class Band {
public:
    /// The tiles that a launch covers. Each includes the ones before it.
    enum Reach {
        Own,     ///< whose results count
        Active,  ///< with those of the margin, which are computed for the sake of their neighbours
        Visible, ///< with the ring around them, as far as it lies in the picture
        Stored   ///< with the rest of the ring
    };

    /// The set's tiles in `own`, and within `margin` tiles of it.
    Band(Queue& queue, const TileSet& set, Rect own, int margin);
    Band(Queue& queue, const TileSet& set) : Band(queue, set, Rect::of(set.grid()), 0) {}

    int count(Reach reach) const { return counts_[reach]; }
    Grid grid(Reach reach) const { return {{tileSide * tileSide, count(reach)}}; }
    /// The top left pixel of each tile, in the order of the launches.
    const std::vector<Point>& corners() const { return corners_; }

    /// The pixels around its active tiles.
    Rect bounds() const;

    /// Uninitialised planes.
    Buffer planes(Queue& queue, int count, Depth depth = Depth::F32) const;
    /// Copies the own tiles of one float plane into a float image of the picture's size.
    void store(Queue& queue, const Buffer& planes, int plane, const Image& image) const;

    void bind(Queue::Arguments& arguments) const;

private:
    std::array<int, 4> counts_{};
    std::vector<Point> corners_;
    int pitch_ = 0;
    Buffer tiles_;
};

/// How a set is cut into bands that are worked through one by one, which bounds the memory that they take.
struct Tiling {
    int mostTiles = 4096;
    /// How far, in tiles, a result depends on other active tiles.
    int margin = 1;
};

/// Calls `work` with each band, as a step of the job's progress.
void forEachBand(Queue& queue, const TileSet& set, Tiling tiling, const std::function<void(const Band&)>& work);

} // namespace flyaway
