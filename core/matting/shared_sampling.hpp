#pragma once

#include "flyaway/trimap.hpp"
#include "imaging/band.hpp"
#include "matting/labelled_photo.hpp"

namespace flyaway {

/// Gastal and Oliveira, "Shared Sampling for Real-Time Alpha Matting", Eurographics 2010.
class SharedSampling {
public:
    struct Style {
        /// How far a colour may be from a known neighbour's to take its label.
        float expansionTolerance;
        /// A stretch of the final alpha about one half, which clears the haze of averaging.
        float contrast;
        /// In tiles. Without a limit a stroke would change samples all over the photo.
        int longestRay;

        /// How far, in tiles, a pixel's samples depend on the labels, unless the nearest known pixel stands in.
        /// Expansion and variation go into the next tile.
        int reach() const { return longestRay + 1; }
    };
    static constexpr Style alone{9.F / 256, 1.1F, 13};
    /// Leaves faint strands in for the refiner to judge.
    static constexpr Style beforeRefiner{4.F / 256, 1, 13};

    /// Does the steps that bands share, local variation and expansion, on some unknown tiles. They have to include all
    /// within the style's reach of those that are estimated. `nearest` is Trimap::nearestKnownPixels().
    SharedSampling(Queue& queue, const Image& photo, const Image& labels, const TileSet& tiles,
                   std::span<const Int4> nearest, Style style);
    /// On all of a trimap, which needs both foreground and background.
    SharedSampling(Queue& queue, const Image& photo, const Trimap& trimap, Style style)
        : SharedSampling(queue, photo, trimap.labels(), trimap.unknownTiles(), trimap.nearestKnownPixels(), style) {}

    /// Gathers, refines and smooths. Returns the estimate on all the stored tiles of a band of unknown tiles.
    /// It is exact on the own tiles when the band has a margin of one tile.
    Buffer estimate(Queue& queue, const Band& band) const;

private:
    Style style_;
    LabelledPhoto labelled_;
    Buffer variation_;
    Buffer nearestKnown_;
};

} // namespace flyaway
