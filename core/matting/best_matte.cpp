#include "matting/best_matte.hpp"

#include "base/embedded.hpp"
#include "imaging/resize.hpp"
#include "matting/narrowing.hpp"
#include "matting/propagation.hpp"
#include "matting/refiner.hpp"
#include "matting/shared_sampling.hpp"

namespace flyaway {
namespace {

/// The base network is the stronger one, so it gets as many pixels as it can have while the scene still lies within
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

/// Refines and propagates an estimate, band by band.
Image solveBands(Queue& queue, const Guide& guide, const Trimap& trimap, std::string_view network, Tiling tiling,
                 int steps, const std::function<Buffer(const Band&)>& estimate) {
    Image alpha = drawTrimap(queue, trimap.labels(), Depth::F32);
    const Refiner refiner(queue, embeddedFile(network));
    forEachBand(queue, trimap.unknownTiles(), tiling, [&](const Band& band) {
        const Buffer refined = refiner.refine(queue, band, guide, trimap.labels(), estimate(band));
        propagate(queue, band, guide, trimap.labels(), refined, steps);
        band.store(queue, refined, 0, alpha);
    });
    return alpha;
}

Image solveBase(Queue& queue, const Image& photo, const Trimap& given, const BestOptions& options) {
    const Trimap trimap = withinReach(queue, photo, given, [&](const Image& small, const Trimap& halved) {
        return solveBase(queue, small, halved, options);
    });
    const Progress::Step step(queue.progress(), trimap.labels() == given.labels() ? 1 : 0.65F);
    const SharedSampling sampling(queue, photo, trimap, SharedSampling::beforeRefiner);
    return solveBands(queue, sampling.guide(), trimap, "base.weights", {options.mostTiles, 6}, 12,
                      [&](const Band& band) { return sampling.estimate(queue, band); });
}

} // namespace

CoarseLevel::CoarseLevel(Queue& queue, const Image& photo, const Trimap& trimap, const Trimap& halved,
                         const BestOptions& options)
    : trimap_(trimap) {
    const Image small = halve(queue, photo, Filter::Bicubic);
    {
        const Progress::Step step(queue.progress(), 0.85F);
        alpha_ = bestMatte(queue, small, halved, options);
    }
    const Progress::Step step(queue.progress(), 0.15F);
    trimap_ = narrowed(queue, trimap, alpha_);
    layers_ = estimateLayers(queue, small, alpha_, trimap_.unknownTiles().coarser(), Blending::Encoded);
}

Buffer CoarseLevel::enlarged(Queue& queue, const Band& band, const Guide& guide) const {
    Buffer estimate = band.planes(queue, estimatePlanes);
    queue.launch({"best_matte.cl", "best_enlarge", 4}, band.grid(Band::Stored), band, band.count(Band::Active), guide,
                 alpha_, layers_.foreground, layers_.background, estimate);
    return estimate;
}

Image bestMatte(Queue& queue, const Image& photo, const Trimap& trimap, const BestOptions& options) {
    const int levels = options.levels < 0 ? levelsFor(trimap) : options.levels;
    if (trimap.unknownPixels() == 0) return drawTrimap(queue, trimap.labels(), Depth::F32);
    if (levels == 0) return solveBase(queue, photo, trimap, options);
    const Trimap halved = trimap.halved(queue);
    // Thin strokes may be all that is known.
    if (!halved.hasBoth()) return solveBase(queue, photo, trimap, options);

    const CoarseLevel coarse = [&] {
        const Progress::Step step(queue.progress(), levels == 1 ? 0.6F : 0.35F);
        return CoarseLevel(queue, photo, trimap, halved, {levels - 1, options.mostTiles});
    }();
    const Progress::Step step(queue.progress(), levels == 1 ? 0.4F : 0.65F);
    const Guide guide(queue, photo, coarse.trimap().labels());
    return solveBands(queue, guide, coarse.trimap(), "detail.weights", {std::max(options.mostTiles / 2, 1), 1}, 3,
                      [&](const Band& band) { return coarse.enlarged(queue, band, guide); });
}

} // namespace flyaway
