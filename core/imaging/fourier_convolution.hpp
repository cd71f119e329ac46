#pragma once

#include <array>

#include "flyaway/convolution.hpp"
#include "flyaway/progress.hpp"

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

    void transformRows(const Picture& planes, const Pair& pair, WritablePicture& tile) const;
    void filterColumns(WritablePicture& tile) const;
    void restoreRows(WritablePicture& tile, const Pair& pair, WritablePicture& result) const;

    Size filter_;
    Size tile_;
    Size step_;
    /// By groups of columns, as filterColumns() goes through them.
    Picture spectrum_;
};

} // namespace flyaway
