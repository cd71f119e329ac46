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
    };
    static constexpr Style alone{9.F / 256, 1.1F};
    /// Leaves faint strands in for the refiner to judge.
    static constexpr Style beforeRefiner{4.F / 256, 1};

    /// Does the steps that concern the whole picture: local variation and expansion.
    /// The trimap needs both foreground and background.
    SharedSampling(Queue& queue, const Image& photo, const Trimap& trimap, Style style);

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
