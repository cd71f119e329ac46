#include "matting/coarse_to_fine.hpp"

#include "flyaway/resize.hpp"
#include "matting/shared_sampling.hpp"

namespace flyaway {
namespace {

/// A solve is stronger than a correction, so it gets as many pixels as it can have while the scene still lies within
/// its reach, and the band is wide enough to be worth halving.
int levelsFor(const Trimap& trimap) {
    constexpr size_t largestBase = 2'500'000;
    constexpr float narrowestBand = 9;
    int levels = 0;
    size_t area = trimap.size().area();
    for (float width = trimap.bandWidth(); area > largestBase && width / 2 >= narrowestBand; width /= 2, area /= 4)
        ++levels;
    return levels;
}

} // namespace

CoarseLevel::CoarseLevel(Queue& queue, const Image& photo, const Trimap& trimap, const Trimap& halved,
                         const MatteSolver& solve)
    : trimap_(trimap) {
    const Image small = halve(queue, photo, Filter::Bicubic);
    {
        const Progress::Step step(queue.progress(), 0.85F);
        alpha_ = solve(small, halved);
    }
    const Progress::Step step(queue.progress(), 0.15F);
    trimap_ = narrowed(queue, trimap, alpha_);
    layers_ = estimateLayers(queue, small, alpha_, trimap_.unknownTiles().coarser(), Blending::Encoded);
}

Buffer CoarseLevel::enlarged(Queue& queue, const Band& band, const Guide& guide) const {
    Buffer estimate = band.planes(queue, estimatePlanes);
    queue.launch({"coarse_to_fine.cl", "level_enlarge", 4}, band.grid(Band::Stored), band, band.count(Band::Active),
                 guide, alpha_, layers_.foreground, layers_.background, estimate);
    return estimate;
}

Image solveBands(Queue& queue, const Trimap& trimap, Tiling tiling, const std::function<Buffer(const Band&)>& solve,
                 int plane) {
    Image alpha = drawTrimap(queue, trimap.labels(), Depth::F32);
    forEachBand(queue, trimap.unknownTiles(), tiling,
                [&](const Band& band) { band.store(queue, solve(band), plane, alpha); });
    return alpha;
}

Image solveCoarseToFine(Queue& queue, const Image& photo, const Trimap& trimap, const MatteMethod& method,
                        const MatteOptions& options) {
    if (trimap.unknownPixels() == 0) return drawTrimap(queue, trimap.labels(), Depth::F32);
    const int levels = options.levels < 0 ? levelsFor(trimap) : options.levels;
    if (levels == 0) return solveWithinReach(queue, photo, trimap, method.solve);
    const Trimap halved = trimap.halved(queue);
    // Thin strokes may be all that is known.
    if (!halved.hasBoth()) return solveWithinReach(queue, photo, trimap, method.solve);

    const CoarseLevel coarse = [&] {
        const Progress::Step step(queue.progress(), levels == 1 ? 0.6F : 0.35F);
        return CoarseLevel(queue, photo, trimap, halved, [&](const Image& small, const Trimap& itsTrimap) {
            return solveCoarseToFine(queue, small, itsTrimap, method, {levels - 1, options.mostTiles});
        });
    }();
    const Progress::Step step(queue.progress(), levels == 1 ? 0.4F : 0.65F);
    const Image& labels = coarse.trimap().labels();
    return solveBands(queue, coarse.trimap(), {std::max(options.mostTiles / 4, 1)}, [&](const Band& band) {
        const Guide guide(queue, photo, labels, band.bounds());
        return method.correct(band, guide, labels, coarse.enlarged(queue, band, guide));
    });
}

} // namespace flyaway
