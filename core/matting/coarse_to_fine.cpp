#include "matting/coarse_to_fine.hpp"

#include "imaging/changes.hpp"
#include "matting/estimate.hpp"
#include "matting/layer_solver.hpp"
#include "matting/matte_memory.hpp"
#include "matting/narrowing.hpp"

namespace flyaway {
namespace {

/// A solve is stronger than a correction, so it gets as many pixels as it can have while the scene still lies within
/// its reach.
int levelsFor(Size photo) {
    constexpr size_t largestBase = 2'500'000;
    int levels = 0;
    for (size_t area = photo.area(); area > largestBase; area /= 4) ++levels;
    return levels;
}

/// The photo, halved `depth` times, with what is known of it.
struct Level {
    int depth = 0;
    Image photo;
    Image labels;
    Prior prior;
};

class Descent {
public:
    Descent(Queue& queue, const MatteMethod& method, const MatteOptions& options)
        : queue_(queue),
          method_(method),
          traits_(method.traits()),
          memory_(options.memory),
          scale_(queue.device().info().tuning.bandScale),
          mostTiles_(options.mostTiles * scale_) {}

    /// `labels` has those of each level, and `base` is the last of them.
    Image solve(const Level& level, std::span<const Image> labels, const Trimap& base) {
        if (labels.size() == 1) return solveWithinReach(level, base, base.unknownTiles(), false);
        const float coarseShare = labels.size() == 2 ? 0.6F : 0.5F;
        const Level coarse = halved(level, labels[1]);
        const Image matte =
            asStep(queue_.progress(), coarseShare, [&] { return solve(coarse, labels.subspan(1), base); });
        const Progress::Step step(queue_.progress(), 1 - coarseShare);
        return correct(level, coarse.photo, matte, labels.size() == 2);
    }

private:
    using Recalled = MatteMemory::Recalled;

    Level halved(const Level& level, const Image& labels) {
        const auto halveKept = [&](const Image& image, Filter filter) {
            return memory_ != nullptr ? memory_->halved(queue_, level.depth, image, filter)
                                      : halve(queue_, image, filter);
        };
        return {level.depth + 1, halveKept(level.photo, Filter::Bicubic), labels,
                level.prior.halved([&](const Image& mask) { return halveKept(mask, Filter::Bilinear); })};
    }

    /// Where the band is wider than rays and the network can see across it would come out hazy, and is first narrowed
    /// by a rough solve at half the size.
    Image solveWithinReach(const Level& level, const Trimap& trimap, const TileSet& tiles, bool rough) {
        constexpr int leastSide = 128;
        // A prior tells the network what lies across the band.
        const TileSet wide = tiles & trimap.tilesWiderThan(level.prior ? 110 : 64);
        if (wide.count() == 0 || trimap.size().halved().longSide() < leastSide)
            return sample(level, trimap, tiles, rough);
        // Thin strokes must not vanish. That they grow by a pixel is within the margin of the verdicts.
        const Trimap half = trimap.halved(queue_, Trimap::Quorum::One);
        if (!half.hasBoth()) return sample(level, trimap, tiles, rough);
        const Image coarse = asStep(queue_.progress(), 0.3F, [&] {
            return solveWithinReach(halved(level, half.labels()), half, half.unknownTiles() & wide.coarser().grown(1),
                                    true);
        });
        const Progress::Step step(queue_.progress(), 0.7F);
        const Trimap narrow = narrowedWhereWide(queue_, level.labels, coarse, level.photo, wide);
        return sample(level, narrow, tiles & narrow.unknownTiles(), rough);
    }

    /// Solves a level from its own pixels alone.
    Image sample(const Level& level, const Trimap& trimap, const TileSet& tiles, bool rough) {
        Tiling tiling = traits_.tiling;
        tiling.mostTiles = mostTiles_;
        const int context = std::max(tiling.margin, tiling.context);
        LevelInputs inputs{{traits_.number, rough ? 1 : 0}, level.photo, trimap.labels(), tiles, level.prior};
        inputs.nearest = trimap.nearestKnownPixels();
        SharedSampling::Style style = traits_.sampling;
        // A rough solve is there for places that are far from what is known.
        if (rough) style.longestRay = 16;
        // A prior says what far samples would, and lets a stroke stay more local.
        if (level.prior && !rough) style.longestRay = 8;
        const Influence influence{.labels = context + style.reach(), .estimate = context};
        return solveStale(level.depth, inputs, influence, [&](const Recalled& recalled, const Image& matte) {
            const TileSet& stale = recalled.stale;
            const SharedSampling sampling(queue_, level.photo, inputs.labels, tiles & stale.grown(influence.labels),
                                          inputs.nearest, style);
            forEachBand(queue_, tiles, stale, tiling, [&](const Band& band) {
                const auto [planes, index] = method_.solve(queue_, band, level.photo, inputs.labels, level.prior,
                                                           sampling.estimate(queue_, band), rough);
                band.store(queue_, planes, index, matte, stepsAt(level.depth));
            });
        });
    }

    /// Solves a level from the matte of the one above, on the tiles which that has not settled.
    Image correct(const Level& level, const Image& coarsePhoto, const Image& coarseMatte, bool fromBase) {
        const Trimap trimap = narrowed(queue_, level.labels, coarseMatte);
        const TileSet& tiles = trimap.unknownTiles();
        const LevelInputs inputs{{traits_.number, 2}, level.photo, trimap.labels(), tiles, level.prior, coarseMatte};
        // The layers have to explain all of the photo. Those of the base reach across wide wisps of hair, and after
        // that a shorter reach will do, which a stroke costs less by.
        const LayerSolver::Style layerStyle{.hueFreedom = 1, .window = fromBase ? 4 : 3};
        const LayerSolver::Levels layerLevels{0, fromBase ? 4 : 3};
        const Influence influence{1, 1, LayerSolver::reach(layerLevels.coarsest, layerStyle.window)};
        // The lighter work of these levels gains from bands that fit a processor's caches.
        const Tiling tiling{scale_ > 1 ? mostTiles_ : std::max(mostTiles_ / 4, 1)};
        return solveStale(level.depth, inputs, influence, [&](Recalled& recalled, const Image& matte) {
            const TileSet& stale = recalled.stale;
            const Image layers = asStep(queue_.progress(), 0.15F, [&] {
                const LayerSolver solver(queue_, coarsePhoto, coarseMatte, layerStyle);
                return solver.layers((tiles & stale.grown(tiling.margin)).coarser(), layerLevels, solver.fullDepth());
            });
            if (memory_ != nullptr) memory_->sift(queue_, level.depth, coarseMatte, layers, influence, recalled);
            const Progress::Step step(queue_.progress(), 0.85F);
            forEachBand(queue_, tiles, stale, tiling, [&](const Band& band) {
                const LabelledPhoto labelled(queue_, level.photo, inputs.labels, band.bounds());
                const Buffer estimate = band.planes(queue_, estimatePlanes);
                queue_.launch({"coarse_to_fine.cl", "level_enlarge", 4}, band.grid(Band::Stored), band,
                              band.count(Band::Active), labelled, coarseMatte, layers, estimate);
                band.store(queue_, method_.correct(queue_, band, labelled, level.prior, estimate), 0, matte,
                           stepsAt(level.depth));
            });
        });
    }

    /// A level's matte, of which `work` stores the tiles that the memory does not have.
    Image solveStale(int depth, const LevelInputs& inputs, Influence influence,
                     const std::function<void(Recalled& recalled, const Image& matte)>& work) {
        Recalled recalled = memory_ != nullptr ? memory_->recall(queue_, depth, inputs, influence)
                                               : Recalled{{}, inputs.tiles, inputs.tiles};
        Image matte = drawTrimap(queue_, inputs.labels, Depth::F32, recalled.matte);
        if (recalled.stale.count() > 0) work(recalled, matte);
        if (recalled.matte) noteRevision(recalled.matte, matte, recalled.stale | recalled.repainted);
        if (memory_ != nullptr) memory_->note(depth, inputs, matte);
        return matte;
    }

    /// A coarse matte is rounded, so that the faint far effects of a stroke do not reach the finer levels.
    static int stepsAt(int depth) { return depth > 0 ? 1024 : 0; }

    Queue& queue_;
    const MatteMethod& method_;
    MatteMethod::Traits traits_;
    MatteMemory* memory_;
    int scale_;
    int mostTiles_;
};

} // namespace

Image solveCoarseToFine(Queue& queue, const Image& photo, const Trimap& trimap, const MatteMethod& method,
                        const MatteOptions& options) {
    if (trimap.unknownPixels() == 0) return drawTrimap(queue, trimap.labels(), Depth::F32);
    std::vector<Image> labels{trimap.labels()};
    const int levels = options.levels < 0 ? levelsFor(photo.size()) : options.levels;
    while (std::ssize(labels) <= levels) labels.push_back(halveLabels(queue, labels.back()));
    // Thin strokes may be all that is known.
    for (;; labels.pop_back()) {
        const Trimap base = labels.size() == 1 ? trimap : Trimap(queue, labels.back());
        if (base.hasBoth() || labels.size() == 1)
            return Descent(queue, method, options).solve({0, photo, labels[0], options.prior}, labels, base);
    }
}

} // namespace flyaway
