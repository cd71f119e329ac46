#include "matting/shared_sampling.hpp"

#include "matting/estimate.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "shared_sampling.cl";
constexpr int pairPlanes = 10;

} // namespace

SharedSampling::SharedSampling(Queue& queue, const Image& photo, const Image& labels, const TileSet& tiles,
                               std::span<const Int4> nearest, Style style)
    : style_(style),
      labelled_(queue, photo, labels),
      variation_(queue.zeros(labelled_.padded().area())),
      nearestKnown_(queue.upload(nearest)) {
    const Band band(queue, tiles);
    const Buffer expanded = band.planes(queue, 1, Depth::U8);
    queue.launch({file, "sampling_variation", 2}, band.grid(Band::Visible), band, labelled_, variation_);
    queue.launch({file, "sampling_expand", 15}, band.grid(Band::Active), band, labelled_, style.expansionTolerance,
                 expanded);
    queue.launch({file, "sampling_relabel", 0.5F}, band.grid(Band::Active), band, expanded, labelled_);
}

Buffer SharedSampling::estimate(Queue& queue, const Band& band) const {
    // The ring takes part in each launch, to give the next step something to read there.
    const Grid grid = band.grid(Band::Stored);
    const int active = band.countOfSet();
    Buffer pairs = band.planes(queue, pairPlanes);
    const Buffer refined = band.planes(queue, estimatePlanes);
    queue.launch({file, "sampling_gather", 30}, grid, band, active, labelled_, variation_, nearestKnown_,
                 static_cast<float>(style_.longestRay * tileSide), pairs);
    // On a soft photo next neighbours have much the same samples, and the best three would repeat each other.
    const int step = labelled_.isSoft() ? 2 : 1;
    queue.launch({file, "sampling_refine", 30}, grid, band, active, labelled_, step, pairs, refined);
    Buffer smoothed = std::move(pairs);
    queue.launch({file, "sampling_smooth", 20}, grid, band, active, labelled_, style_.contrast, refined, smoothed);
    return smoothed;
}

} // namespace flyaway
