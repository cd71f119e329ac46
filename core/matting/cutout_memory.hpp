#pragma once

#include "flyaway/foreground.hpp"

namespace flyaway {

/// The last cut-out, and all that it was made from.
struct CutoutMemory {
    Identity photo;
    ForegroundOptions options;
    Image alpha;
    /// The layers with one pixel for each tile, from which the finer ones start.
    Image broad;
    Image cutout;
};

/// The same pixels as cutOut() gives, of which only those are worked out that may differ from the last cut-out.
Image cutOutAgain(Queue& queue, const Image& photo, const Image& alpha, const ForegroundOptions& options,
                  CutoutMemory& memory);

} // namespace flyaway
