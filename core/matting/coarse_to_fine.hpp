// Rays, windows and a network's reach are in pixels, so a large photo is solved at a smaller size first. Each finer
// level starts from the alpha and colours of the one above, and corrects them against its own pixels.
//
// Every step has a bounded reach, and no choice is made from the whole trimap. So a stroke alters only what is near it,
// and a tile comes out the same to the bit in whichever band it is solved.
#pragma once

#include "flyaway/matte_options.hpp"
#include "matting/shared_sampling.hpp"

namespace flyaway {

/// What a quality consists of.
class MatteMethod {
public:
    struct Traits {
        /// Differs between methods whose results do.
        int number = 0;
        SharedSampling::Style sampling{};
        /// For the coarsest level, without `mostTiles`.
        Tiling tiling;
    };

    struct Plane {
        Buffer planes;
        int index = 0;
    };

    virtual ~MatteMethod() = default;

    virtual Traits traits() const = 0;
    /// Makes alpha from the sampled estimate on a band of the coarsest level. A `rough` one only has to show what is
    /// solid or clear.
    virtual Plane solve(Queue& queue, const Band& band, const Image& photo, const Image& labels, const Prior& prior,
                        const Buffer& estimate, bool rough) const = 0;
    /// Makes a plane of alpha from the estimate on a band of a finer level, and reaches no further than a tile.
    virtual Buffer correct(Queue& queue, const Band& band, const LabelledPhoto& labelled, const Prior& prior,
                           const Buffer& estimate) const = 0;
};

Image solveCoarseToFine(Queue& queue, const Image& photo, const Trimap& trimap, const MatteMethod& method,
                        const MatteOptions& options);

} // namespace flyaway
