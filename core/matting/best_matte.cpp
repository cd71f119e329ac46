#include "flyaway/best_matte.hpp"

#include "base/embedded.hpp"
#include "matting/coarse_to_fine.hpp"
#include "matting/propagation.hpp"
#include "matting/refiner.hpp"
#include "matting/shared_sampling.hpp"

namespace flyaway {

Image bestMatte(Queue& queue, const Image& photo, const Trimap& trimap, const MatteOptions& options) {
    const auto correctorOf = [&](std::string_view weights, int steps) {
        return [&queue, steps, network = Refiner(queue, embeddedFile(weights))](
                   const Band& band, const Guide& guide, const Image& labels, const Buffer& estimate) {
            Buffer alpha = network.refine(queue, band, guide, labels, estimate);
            propagate(queue, band, guide, labels, alpha, steps);
            return alpha;
        };
    };
    const auto correctSamples = correctorOf("base.weights", 12);
    const auto solve = [&](const Image& level, const Trimap& known) {
        constexpr int networkReach = 6;
        const SharedSampling sampling(queue, level, known, SharedSampling::beforeRefiner);
        return solveBands(queue, known, {options.mostTiles, networkReach}, [&](const Band& band) {
            return correctSamples(band, sampling.guide(), known.labels(), sampling.estimate(queue, band));
        });
    };
    return solveCoarseToFine(queue, photo, trimap, {solve, correctorOf("detail.weights", 3)}, options);
}

} // namespace flyaway
