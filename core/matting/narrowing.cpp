#include "matting/narrowing.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "narrowing.cl";

Trimap narrowed(Queue& queue, const Trimap& trimap, const Image& coarseMatte, float tolerance, const Image& photo) {
    const TileSet& tiles = trimap.unknownTiles();
    const Image verdicts = queue.image(trimap.labels().format.with(tiles.grid()));
    const Image labels = queue.image(trimap.labels().format);
    queue.launch({file, "narrowing_judge", photo ? 1000.F : 40.F}, {tiles.grid(), false}, queue.upload(tiles.marks()),
                 coarseMatte, tolerance, photo, verdicts);
    queue.launch({file, "narrowing_apply", 0.2F}, {labels.size()}, trimap.labels(), verdicts, labels.buffer);
    return {queue, labels};
}

} // namespace

Trimap narrowed(Queue& queue, const Trimap& trimap, const Image& coarseMatte) {
    return narrowed(queue, trimap, coarseMatte, 0, {});
}

Image solveWithinReach(Queue& queue, const Level& level, const LevelSolver& solve) {
    // A prior tells the network what lies across the band.
    const float widestBand = level.prior ? 80 : 45;
    constexpr int leastSide = 128;
    constexpr float haze = 0.05F;
    const Trimap& trimap = level.trimap;
    if (trimap.bandWidth() <= widestBand || trimap.size().halved().longSide() < leastSide) return solve(level);
    // Thin strokes must not vanish. That they grow by a pixel is within the margin of the verdicts.
    const Trimap halved = trimap.halved(queue, Trimap::Quorum::One);
    if (!halved.hasBoth()) return solve(level);
    const Image coarse =
        asStep(queue.progress(), 0.35F, [&] { return solveWithinReach(queue, level.halved(queue, halved), solve); });
    const Progress::Step step(queue.progress(), 0.65F);
    return solve({level.photo, narrowed(queue, trimap, coarse, haze, level.photo), level.prior});
}

} // namespace flyaway
