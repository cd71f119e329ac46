// What a solve leaves for the next one of the same photo, so that a stroke costs only what it changes.
#pragma once

#include <map>

#include "flyaway/prior.hpp"
#include "flyaway/resize.hpp"
#include "flyaway/tile_set.hpp"

namespace flyaway {

/// All that the matte of one level of the pyramid depends on.
struct LevelInputs {
    /// Tells the ways of solving apart.
    Int2 method{};
    Image photo;
    Image labels;
    /// Those that are solved.
    TileSet tiles;
    Prior prior;
    /// For a level that starts from a coarser one, its matte. For others, Trimap::nearestKnownPixels().
    Image coarse;
    std::vector<Int4> nearest;
};

/// How far, in tiles, a change to each input can alter a level's matte.
struct Influence {
    int labels = 0;
    /// Of the prior, and of a tile's estimate.
    int estimate = 0;
    /// From the coarser matte to the estimate, in that level's tiles.
    int coarse = 0;
};

/// It holds the last matte of each level with its inputs, and no more. Copies share the pictures.
class MatteMemory {
public:
    struct Recalled {
        /// Empty if there is none to go on from.
        Image matte;
        /// The tiles that have to be solved. That matte is right, to the bit, on all others.
        TileSet stale;
        /// Those that the labels or the prior have a bearing on, known ones included. The rest of the stale ones are
        /// so only for the coarser matte.
        TileSet repainted;
    };

    Recalled recall(Queue& queue, int depth, const LevelInputs& now, Influence influence);
    /// Most tiles that a coarser matte might have reached get the same estimate as before from it and its layers.
    /// This takes those out of the stale ones, unless they are near one that does not.
    void sift(Queue& queue, int depth, const Image& coarse, const Image& layers, Influence influence,
              Recalled& recalled);
    void note(int depth, LevelInputs inputs, Image matte);

    /// halve(), of which the last result is kept for each depth and filter.
    Image halved(Queue& queue, int depth, const Image& image, Filter filter);

private:
    struct Record {
        LevelInputs inputs;
        Image matte;
    };

    struct Halving {
        Identity source;
        Image result;
    };

    /// The levels share a prior's pictures, which are compared once.
    struct Comparison {
        Identity before;
        Identity after;
        TileSet changed{Size{}};
    };

    static TileSet changesIn(Queue& queue, const Prior::Scaled& before, const Prior::Scaled& after, Size level,
                             Comparison& last);

    std::map<int, Record> records_;
    /// By depth and tile.
    std::map<int, std::vector<uint64_t>> digests_;
    std::map<std::pair<int, Filter>, Halving> halvings_;
    Comparison masks_;
    Comparison paint_;
};

} // namespace flyaway
