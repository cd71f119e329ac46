#include "finder/subject_outline.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "finder/outline_choice.hpp"
#include "imaging/regions.hpp"

namespace flyaway {
namespace {

using Plane = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Mask = Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// A map whose highest logit is under the first shows nothing. One under the second is raised to it.
constexpr float faintestPeak = 0;
constexpr float clearPeak = 2;
/// Added to the logits, since real subjects stand out less than the pasted ones that the head learned from.
constexpr float generosity = 1;
/// The logit that bounds all that may belong to an object.
constexpr float looseLevel = -2;
constexpr size_t mostObjects = 4;
/// The least weight of a further object, as a share of the first one's.
constexpr float leastObject = 0.25F;
/// How much SAM's score and steadiness count beside the agreement with the map.
constexpr float samWeight = 0.3F;

Plane planeOf(const Picture& floats) {
    return Plane::Map(floats.samples<float>().data(), floats.size().height, floats.size().width);
}

Picture pictureOf(const Plane& plane) {
    WritablePicture picture(Format{{static_cast<int>(plane.cols()), static_cast<int>(plane.rows())}});
    std::copy_n(plane.data(), plane.size(), picture.samples<float>().begin());
    return picture;
}

Regions regionsOf(const Mask& mask) {
    WritablePicture bytes(Format{{static_cast<int>(mask.cols()), static_cast<int>(mask.rows())}, 1, Depth::U8});
    std::copy_n(mask.data(), mask.size(), bytes.samples<uint8_t>().begin());
    return findRegions(std::move(bytes), 1, Connectivity::Eight);
}

/// A connected part of the map.
struct Object {
    Mask mask;
    Rect bounds;
};

/// The weightiest first.
std::vector<Object> objectsIn(const Plane& chances) {
    const Regions regions = regionsOf(chances > 0.5F);
    std::vector<float> weights(regions.regions.size());
    for (const auto& [y, left, right, region] : regions.runs)
        weights[region] += chances.row(y).segment(left, right - left).sum();
    const float least = leastObject * std::ranges::max(weights);
    std::vector<Object> objects;
    while (objects.size() < mostObjects && std::ranges::max(weights) >= least) {
        const auto number = std::ranges::max_element(weights) - weights.begin();
        weights[number] = 0;
        Mask mask = Mask::Zero(chances.rows(), chances.cols());
        for (const auto& [y, left, right, region] : regions.runs)
            if (region == number) mask.row(y).segment(left, right - left) = true;
        objects.push_back({std::move(mask), regions.regions[number].bounds});
    }
    return objects;
}

/// The middles of the largest squares that fit into the mask beside each other.
std::vector<Position> innerPoints(Mask mask, size_t most) {
    std::vector<Position> points;
    while (points.size() < most) {
        // The side of the largest square that ends at each pixel, after a row and a column of zeros.
        Eigen::ArrayXXi sides = Eigen::ArrayXXi::Zero(mask.rows() + 1, mask.cols() + 1);
        for (int y = 0; y < mask.rows(); ++y)
            for (int x = 0; x < mask.cols(); ++x)
                if (mask(y, x)) sides(y + 1, x + 1) = 1 + std::min({sides(y, x), sides(y + 1, x), sides(y, x + 1)});
        Point end;
        const int side = sides.maxCoeff(&end.y, &end.x);
        if (side < 3 && !points.empty()) break;
        points.push_back({end.x - side / 2.F, end.y - side / 2.F});
        mask.block(end.y - side, end.x - side, side, side) = false;
    }
    return points;
}

/// Its box, the same with points, and a box that also holds the faint parts which it touches.
std::vector<Prompt> promptsFor(const Object& object, const Regions& loose) {
    const std::vector<Position> points = innerPoints(object.mask, 3);
    std::vector<Prompt> prompts{{.box = object.bounds}, {.box = object.bounds, .points = points}};
    const int around = loose.at({static_cast<int>(points[0].x), static_cast<int>(points[0].y)});
    if (const Rect box = loose.regions.at(around).bounds; box != object.bounds) prompts.push_back({.box = box});
    return prompts;
}

/// Intersection over union.
float agreement(const Plane& logits, const Plane& chances) {
    return (logits > 0).select(chances, 0).sum() / (logits > 0).select(1, chances).sum();
}

Plane bestProposal(const std::vector<Prompt>& prompts, const Plane& chances, const Proposer& propose) {
    Plane best;
    float bestMerit = 0;
    for (const Prompt& prompt : prompts) {
        const SamMasks masks = propose(prompt);
        for (int i = 0; i < SamMasks::count; ++i) {
            const Picture cut = logitsOfMask(masks, i);
            Plane logits = planeOf(cut);
            const float merit = agreement(logits, chances) + samWeight * (masks.scores.at(i) + steadinessOf(cut));
            if (best.size() > 0 && merit <= bestMerit) continue;
            best = std::move(logits);
            bestMerit = merit;
        }
    }
    return best;
}

} // namespace

Outline outlineOfSubject(const Picture& map, const Proposer& propose) {
    Plane logits = planeOf(map);
    const float peak = logits.maxCoeff<Eigen::PropagateNaN>();
    if (!(peak >= faintestPeak)) throw NoSubject("nothing in the photo stands out from its surroundings");
    const Plane ownChances = logits.logistic();
    logits += std::max(generosity, clearPeak - peak);
    const Plane chances = logits.logistic();
    const Plane ground = (chances > 0.5F).select(0, chances);
    const Regions loose = regionsOf(logits > looseLevel);

    Plane all;
    for (const Object& object : objectsIn(chances)) {
        const Plane found = bestProposal(promptsFor(object, loose), object.mask.select(chances, ground), propose);
        all = all.size() == 0 ? found : all.max(found).eval();
    }
    if (!(all > 0).any()) throw NoSubject("what stands out in the photo has no outline");
    const Picture outline = pictureOf(all);
    return {outline, 1 - std::sqrt(agreement(all, ownChances)) * steadinessOf(outline)};
}

} // namespace flyaway
