#pragma once

#include "flyaway/queue.hpp"
#include "flyaway/tile_set.hpp"

namespace flyaway {

/// Labels on the device, with a census of where they are.
class Trimap {
public:
    Trimap(Queue& queue, Image labels);

    const Image& labels() const { return labels_; }
    Size size() const { return labels_.size(); }
    const TileSet& unknownTiles() const { return unknownTiles_; }
    size_t unknownPixels() const { return unknownPixels_; }
    bool hasForeground() const { return hasForeground_; }
    bool hasBackground() const { return hasBackground_; }
    bool hasBoth() const { return hasForeground_ && hasBackground_; }
    /// The mean width of the unknown region, in pixels.
    float bandWidth() const;
    /// The unknown tiles around which it is more than this.
    TileSet tilesWiderThan(float pixels) const;

    /// For each tile, x and y of a foreground pixel near it, then of a background pixel. Both kinds have to exist.
    std::vector<Int4> nearestKnownPixels() const;

    /// How many of four pixels have to be known, and none otherwise, for the one that they become.
    enum class Quorum : int { All, One };
    Trimap halved(Queue& queue, Quorum quorum = Quorum::All) const;

private:
    struct TileCensus {
        int unknown;
        /// Steps between known and unknown, across and down.
        int outline;
        /// The index in the tile of one pixel of each kind, or -1.
        int foreground;
        int background;
    };

    std::vector<Point> nearest(int TileCensus::* kind) const;

    Image labels_;
    TileSet unknownTiles_;
    Picture census_;
    size_t unknownPixels_ = 0;
    size_t outline_ = 0;
    bool hasForeground_ = false;
    bool hasBackground_ = false;
};

/// The labels of Trimap::halved(), without a census.
Image halveLabels(Queue& queue, const Image& labels, Trimap::Quorum quorum = Trimap::Quorum::All);

/// Labels as a grey picture: background 0, foreground 1, and the rest 128/255, or as in a float matte `between`.
Image drawTrimap(Queue& queue, const Image& labels, Depth depth, const Image& between = {});

} // namespace flyaway
