#include "matting/layer_solver.hpp"

#include <limits>

namespace flyaway {
namespace {

constexpr std::string_view file = "foreground.cl";
constexpr int planeCount = 6;

/// Fewer than the 8 pixels of margin that TileSet::coarser() leaves, so a result does not depend on the set.
constexpr int stepsAt(int level) {
    return level > 0 ? 4 : 3;
}

} // namespace

int LayerSolver::reach(int coarsest, int window) {
    int pixels = window << coarsest;
    for (int level = 0; level <= coarsest; ++level) pixels += (stepsAt(level) + 1) << level;
    return divideUp(pixels, tileSide);
}

Image LayerSolver::layers(const TileSet& tiles, Levels levels, Depth depth) const {
    return descend(tiles, tiles, levels, {}, depth, {});
}

void LayerSolver::solve(const TileSet& set, const TileSet& wanted, Levels levels, const Image& above,
                        const Store& store) const {
    descend(set, wanted, levels, above, fullDepth(), store);
}

Image LayerSolver::descend(const TileSet& set, const TileSet& wanted, Levels levels, Image above, Depth depth,
                           const Store& store) const {
    const Tiling tiling{.mostTiles = 1024 * queue_.device().info().tuning.bandScale};
    std::vector<TileSet> needed{set & wanted.grown(tiling.margin)};
    while (std::ssize(needed) <= levels.coarsest - levels.finest) needed.push_back(needed.back().coarser());

    std::vector<Band::Part> parts;
    std::vector<int> partLevels;
    float total = 0;
    for (int level = levels.coarsest; level >= levels.finest; --level) {
        const TileSet& tiles = needed[level - levels.finest];
        const TileSet& own = level == levels.finest ? wanted : tiles;
        for (const Rect rect : own.split(tiling.mostTiles)) parts.push_back({tiles, own, rect, tiling});
        partLevels.resize(parts.size(), level);
        total += static_cast<float>(own.count());
    }
    const std::vector<Band> bands = Band::together(queue_, parts);

    size_t next = 0;
    for (int level = levels.coarsest; level >= levels.finest; --level) {
        const bool last = level == levels.finest;
        const Format format{needed[level - levels.finest].picture(), 1, last ? depth : fullDepth(), planeCount};
        const Image target = last && store ? Image{} : queue_.image(format);
        for (; next < bands.size() && partLevels[next] == level; ++next) {
            const Band& band = bands[next];
            const Progress::Step step(queue_.progress(), static_cast<float>(band.count(Band::Own)) / total);
            const Buffer planes = relax(band, level, format.size, above, target);
            if (!target) store(band, planes);
        }
        above = target;
    }
    return above;
}

Buffer LayerSolver::relax(const Band& band, int level, Size size, const Image& above, const Image& target) const {
    const float white = photo_.format.depth == Depth::F32 ? std::numeric_limits<float>::max() : 1;
    const Buffer given = band.planes(queue_, 4);
    Buffer current = band.planes(queue_, planeCount);
    Buffer next = band.planes(queue_, planeCount);
    const int taps = above ? 1 : (2 * style_.window + 1) * (2 * style_.window + 1);
    queue_.launch({file, "foreground_seed", 6 * static_cast<float>(taps)}, band.grid(Band::Stored), band, band.first(),
                  band.count(Band::Active), photo_, alpha_, level, style_.blending, style_.window, above, given,
                  current, next);
    for (int step = 1; step <= stepsAt(level); ++step) {
        const bool last = step == stepsAt(level);
        const Image stored = last ? target : Image{};
        queue_.launch({file, "foreground_relax", 2}, band.grid(last ? Band::Own : Band::Active), band, band.first(),
                      Int2{size.width, size.height}, white, style_.hueFreedom, given, current, next, stored);
        std::swap(current, next);
    }
    return current;
}

} // namespace flyaway
