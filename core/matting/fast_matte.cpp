#include "flyaway/fast_matte.hpp"

#include "matting/coarse_to_fine.hpp"
#include "matting/shared_sampling.hpp"

namespace flyaway {

Image fastMatte(Queue& queue, const Image& photo, const Trimap& trimap, const MatteOptions& options) {
    const auto solve = [&](const Image& level, const Trimap& known) {
        const SharedSampling sampling(queue, level, known, SharedSampling::alone);
        const auto estimate = [&](const Band& band) { return sampling.estimate(queue, band); };
        return solveBands(queue, known, {options.mostTiles}, estimate, estimateAlphaPlane);
    };
    const auto correct = [&](const Band& band, const Guide& guide, const Image&, const Buffer& estimate) {
        Buffer alpha = band.planes(queue, 1);
        queue.launch({"fast_matte.cl", "fast_project", 2}, band.grid(Band::Own), band, guide, estimate, alpha);
        return alpha;
    };
    return solveCoarseToFine(queue, photo, trimap, {solve, correct}, options);
}

} // namespace flyaway
