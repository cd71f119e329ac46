#include "matting/fast_matte.hpp"

#include "matting/shared_sampling.hpp"

namespace flyaway {

Image fastMatte(Queue& queue, const Image& photo, const Trimap& trimap, const MatteOptions& options) {
    const auto solve = [&](const Image& level, const Trimap& known) {
        Image alpha = drawTrimap(queue, known.labels(), Depth::F32);
        const SharedSampling sampling(queue, level, known, SharedSampling::alone);
        forEachBand(queue, known.unknownTiles(), {options.mostTiles}, [&](const Band& band) {
            band.store(queue, sampling.estimate(queue, band), estimateAlphaPlane, alpha);
        });
        return alpha;
    };
    const auto correct = [&](const Band& band, const Guide& guide, const Image&, const Buffer& estimate) {
        Buffer alpha = band.planes(queue, 1);
        queue.launch({"fast_matte.cl", "fast_project", 2}, band.grid(Band::Own), band, guide, estimate, alpha);
        return alpha;
    };
    return solveCoarseToFine(queue, photo, trimap, {solve, correct}, options);
}

} // namespace flyaway
