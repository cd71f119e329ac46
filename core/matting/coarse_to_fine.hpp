// Rays, windows and a network's reach are in pixels, so a large photo is solved at a smaller size first. Each finer
// level starts from the alpha and colours of the one above, and corrects them against its own pixels.
#pragma once

#include "flyaway/matte_options.hpp"
#include "imaging/band.hpp"
#include "matting/labelled_photo.hpp"
#include "matting/level.hpp"

namespace flyaway {

/// What a quality consists of.
class MatteMethod {
public:
    virtual ~MatteMethod() = default;

    /// Solves the coarsest level.
    virtual Image solve(Queue& queue, const Level& level, int mostTiles) const = 0;
    /// Makes a plane of alpha from the estimate on a band of a finer level.
    virtual Buffer correct(Queue& queue, const Band& band, const LabelledPhoto& labelled, const Prior& prior,
                           const Buffer& estimate) const = 0;
};

Image solveCoarseToFine(Queue& queue, const Level& level, const MatteMethod& method, const MatteOptions& options);

/// One level's matte: the trimap's known pixels, and for each band of unknown tiles one plane of what `solve` gives.
Image solveBands(Queue& queue, const Trimap& trimap, Tiling tiling, const std::function<Buffer(const Band&)>& solve,
                 int plane = 0);

} // namespace flyaway
