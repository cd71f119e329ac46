// Rays, windows and a network's reach are in pixels, so a large photo is solved at a smaller size first. Each finer
// level starts from the alpha and colours of the one above, and corrects them against its own pixels.
#pragma once

#include "flyaway/foreground.hpp"
#include "flyaway/matte_options.hpp"
#include "matting/band.hpp"
#include "matting/guide.hpp"
#include "matting/narrowing.hpp"

namespace flyaway {

/// What a quality consists of.
struct MatteMethod {
    /// Solves the coarsest level.
    MatteSolver solve;
    /// Makes a plane of alpha from the estimate on a band of a finer level.
    std::function<Buffer(const Band&, const Guide&, const Image& labels, const Buffer& estimate)> correct;
};

Image solveCoarseToFine(Queue& queue, const Image& photo, const Trimap& trimap, const MatteMethod& method,
                        const MatteOptions& options);

/// One level's matte: the trimap's known pixels, and for each band of unknown tiles one plane of what `solve` gives.
Image solveBands(Queue& queue, const Trimap& trimap, Tiling tiling, const std::function<Buffer(const Band&)>& solve,
                 int plane = 0);

/// A solved level, from which the next finer one starts.
class CoarseLevel {
public:
    /// `photo` and `trimap` are the finer level's.
    CoarseLevel(Queue& queue, const Image& photo, const Trimap& trimap, const Trimap& halved, const MatteSolver& solve);

    /// The finer level's trimap, without what this level has settled.
    const Trimap& trimap() const { return trimap_; }
    /// The estimate on a band of the finer level: alpha on its stored tiles, and colours on the active ones.
    Buffer enlarged(Queue& queue, const Band& band, const Guide& guide) const;

private:
    Trimap trimap_;
    Image alpha_;
    Layers layers_;
};

} // namespace flyaway
