// Germer, Uelwer, Conrad and Harmeling, "Fast Multi-Level Foreground Estimation", ICPR 2020.
#pragma once

#include "flyaway/foreground.hpp"
#include "imaging/band.hpp"

namespace flyaway {

/// Solves each level of a pyramid of layers from the one above it. Level n has every 2^n-th pixel.
/// The layers are the foreground and the background that a matte mixes to the photo, as six planes of the values that
/// are blended.
class LayerSolver {
public:
    struct Style {
        Blending blending = Blending::Encoded;
        /// How freely the hue of a thin pixel follows the photo.
        float hueFreedom = 0.15F;
        /// The coarsest level starts from the means of the solid and the clear pixels within so many of its own.
        int window = 4;
    };

    struct Levels {
        int finest = 0;
        int coarsest = 0;
    };

    /// Is given the six planes of each band of the finest level. Its kernel takes `Band::first()` after the band.
    using Store = std::function<void(const Band&, const Buffer& layers)>;

    LayerSolver(Queue& queue, Image photo, Image alpha, Style style)
        : queue_(queue), photo_(std::move(photo)), alpha_(std::move(alpha)), style_(style) {}

    /// The layers on some tiles of the finest level. Elsewhere they hold anything.
    Image layers(const TileSet& tiles, Levels levels, Depth depth) const;
    /// The wanted tiles of a set, from the layers of the level above the coarsest.
    void solve(const TileSet& set, const TileSet& wanted, Levels levels, const Image& above, const Store& store) const;

    /// The depth that loses nothing of the photo's colours.
    Depth fullDepth() const { return std::max(photo_.format.depth, Depth::U16); }
    /// How far, in tiles, a result at level 0 depends on alpha when levels up to this one are solved.
    static int reach(int coarsest, int window);

private:
    Image descend(const TileSet& set, const TileSet& wanted, Levels levels, Image above, Depth depth,
                  const Store& store) const;
    /// Leaves the result in `target` if there is one, and else in the planes that it returns.
    Buffer relax(const Band& band, int level, Size size, const Image& above, const Image& target) const;

    Queue& queue_;
    Image photo_;
    Image alpha_;
    Style style_;
};

} // namespace flyaway
