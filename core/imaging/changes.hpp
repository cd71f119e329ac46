// Where two pictures of one format differ, so that what was made of the first is made again only there.
#pragma once

#include "flyaway/queue.hpp"
#include "flyaway/tile_set.hpp"

namespace flyaway {

inline Rect pixelsOf(Rect tiles) {
    return {tiles.left * tileSide, tiles.top * tileSide, tiles.right * tileSide, tiles.bottom * tileSide};
}

/// Tells that a picture differs from an earlier one only within some tiles, which spares others the search.
void noteRevision(const Image& before, const Image& after, const TileSet& within);
/// Those tiles, if it is one of the last few revisions, and otherwise all.
TileSet revisedTiles(Identity before, const Image& after);

/// The tiles in which any byte differs.
TileSet changedTiles(Queue& queue, const Image& before, const Image& after);
/// The same for pictures that have one pixel for each tile of a picture of `size`.
TileSet changedPixels(Queue& queue, const Image& before, const Image& after, Size size);

/// For each tile in the set's order, a hash of what enlarging two pictures of half the size would read for it. They
/// have one channel of at least 16 bits, and any planes.
std::vector<uint64_t> digestsUnder(Queue& queue, const TileSet& tiles, const Image& first, const Image& second);

/// The same pixels in memory that the caller may write to.
Image copyOf(Queue& queue, const Image& image);

/// What halve() with the bilinear filter makes of `source`, given what it made of a picture that differs only within
/// `changed`. That becomes the region in which the two results differ.
Image halveAgain(Queue& queue, const Image& source, const Image& earlier, Rect& changed);

} // namespace flyaway
