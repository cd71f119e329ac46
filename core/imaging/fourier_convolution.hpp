#pragma once

#include <array>

#include "base/progress.hpp"
#include "imaging/convolution.hpp"

namespace flyaway {

/// Convolution by overlapping tiles in the frequency domain. The filter is transformed once.
class FourierConvolution {
public:
    /// `result` is the size of the whole result, from which the tiles' size is chosen.
    FourierConvolution(const Weights& weights, Size result);

    /// The results that one tile gives.
    Size step() const { return step_; }

    /// The part of the convolution of float planes for which the filter lies wholly within them.
    /// The planes are no higher than one tile.
    Picture apply(Progress& progress, const Picture& planes) const;

private:
    /// Where a tile lies in the planes.
    struct Window;
    using Pair = std::array<Window, 2>;

    void transformRows(const Picture& planes, const Pair& pair, const Picture& tile) const;
    void filterColumns(const Picture& tile) const;
    void restoreRows(const Picture& tile, const Pair& pair, const Picture& result) const;

    Size filter_;
    Size tile_;
    Size step_;
    /// By groups of columns, as filterColumns() goes through them.
    Picture spectrum_;
};

} // namespace flyaway
