#include "matting/coarse_to_fine.hpp"

#include "flyaway/foreground.hpp"
#include "matting/estimate.hpp"
#include "matting/narrowing.hpp"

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

/// A solved level, from which the next finer one starts.
struct CoarseMatte {
    Image alpha;
    /// The finer level's trimap, without what this level has settled.
    Trimap finerTrimap;
    Layers layers;

    /// The estimate on a band of the finer level: alpha on its stored tiles, and colours on the active ones.
    Buffer enlarged(Queue& queue, const Band& band, const LabelledPhoto& labelled) const {
        Buffer estimate = band.planes(queue, estimatePlanes);
        queue.launch({"coarse_to_fine.cl", "level_enlarge", 4}, band.grid(Band::Stored), band, band.count(Band::Active),
                     labelled, alpha, layers.foreground, layers.background, estimate);
        return estimate;
    }
};

CoarseMatte solveCoarser(Queue& queue, const Level& level, const Trimap& halved, const MatteMethod& method,
                         const MatteOptions& options) {
    const Level coarse = level.halved(queue, halved);
    const Image alpha =
        asStep(queue.progress(), 0.85F, [&] { return solveCoarseToFine(queue, coarse, method, options); });
    const Progress::Step step(queue.progress(), 0.15F);
    const Trimap trimap = narrowed(queue, level.trimap, alpha);
    return {alpha, trimap,
            estimateLayers(queue, coarse.photo, alpha, trimap.unknownTiles().coarser(), Blending::Encoded)};
}

} // namespace

Image solveBands(Queue& queue, const Trimap& trimap, Tiling tiling, const std::function<Buffer(const Band&)>& solve,
                 int plane) {
    Image alpha = drawTrimap(queue, trimap.labels(), Depth::F32);
    forEachBand(queue, trimap.unknownTiles(), tiling,
                [&](const Band& band) { band.store(queue, solve(band), plane, alpha); });
    return alpha;
}

Image solveCoarseToFine(Queue& queue, const Level& level, const MatteMethod& method, const MatteOptions& options) {
    if (level.trimap.unknownPixels() == 0) return drawTrimap(queue, level.trimap.labels(), Depth::F32);
    const auto solve = [&](const Level& coarsest) { return method.solve(queue, coarsest, options.mostTiles); };
    const int levels = options.levels < 0 ? levelsFor(level.trimap) : options.levels;
    if (levels == 0) return solveWithinReach(queue, level, solve);
    const Trimap halved = level.trimap.halved(queue);
    // Thin strokes may be all that is known.
    if (!halved.hasBoth()) return solveWithinReach(queue, level, solve);

    const float coarseShare = levels == 1 ? 0.6F : 0.35F;
    const CoarseMatte coarse = asStep(queue.progress(), coarseShare, [&] {
        return solveCoarser(queue, level, halved, method, {levels - 1, options.mostTiles});
    });
    const Progress::Step step(queue.progress(), 1 - coarseShare);
    return solveBands(queue, coarse.finerTrimap, {std::max(options.mostTiles / 4, 1)}, [&](const Band& band) {
        const LabelledPhoto labelled(queue, level.photo, coarse.finerTrimap.labels(), band.bounds());
        return method.correct(queue, band, labelled, level.prior, coarse.enlarged(queue, band, labelled));
    });
}

} // namespace flyaway
