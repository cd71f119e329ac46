#include "selection/stroke_growth.hpp"

#include <cmath>
#include <numeric>
#include <queue>

#include "flyaway/labels.hpp"
#include "matting/graph_cut.hpp"

namespace flyaway {
namespace {

using Values = std::vector<float>;
using Link = Superpixels::Link;

Values featuresOf(const Superpixels& cells, float side, size_t pitch) {
    Values features(6 * pitch);
    const float near = 8 * side;
    for (size_t i = 0; i < cells.patches.size(); ++i) {
        const auto& patch = cells.patches[i];
        const std::array values{patch.colour[0] / 10.5F, patch.colour[1] / 8,
                                patch.colour[2] / 8,     std::log(patch.texture + 1.5F) * 2,
                                patch.centre.x / near,   patch.centre.y / near};
        for (size_t f = 0; f < values.size(); ++f) features[f * pitch + i] = values[f];
    }
    return features;
}

} // namespace

/// Labels patches by their likeness to the painted ones, by the paths that lead to those, and by a graph cut.
class StrokeGrowth::Run {
public:
    Run(Queue& queue, const StrokeGrowth& growth, const Seeds& seeds)
        : queue_(queue),
          growth_(growth),
          side_(growth.side_),
          cells_(growth.cells_),
          count_(cells_.patches.size()),
          painted_(seeds) {}

    Values grow() const {
        std::vector<Float2> members(count_);
        for (size_t i = 0; i < count_; ++i) {
            members[i] = {seed(i) > 0 ? 1.F : 0.F, seed(i) < 0 ? 1.F : 0.F};
        }
        const Values byStrokes = oddsByLikeness(members);
        Values evidence = withPaths(byStrokes, 3);
        const auto edges = cutEdges();
        std::vector<bool> inside = minimumCut(preferences(evidence), edges);
        // Each cut shows more of what the two sides look like than the strokes did.
        for (int round = 0; round < 2; ++round) {
            for (size_t i = 0; i < count_; ++i) members[i] = inside[i] ? Float2{1, 0} : Float2{0, 1};
            Values odds = oddsByLikeness(members);
            for (size_t i = 0; i < count_; ++i) odds[i] = std::lerp(odds[i], byStrokes[i], 0.3F);
            evidence = withPaths(odds, 0.9F);
            inside = minimumCut(preferences(evidence), edges);
        }
        const Values reach =
            distancesFrom(1, [&](const Link& link) { return inside[link.from] && inside[link.to] ? 0 : INFINITY; });
        Values strengths(count_);
        for (size_t i = 0; i < count_; ++i) {
            // Islands that no stroke reaches are background, however much they look like the subject.
            const float sign = reach[i] == 0 ? 1 : -1;
            const bool decided = seed(i) != 0 || (inside[i] && sign < 0);
            strengths[i] = sign * (decided ? 1 : std::max(1 / (1 + std::exp(-sign * evidence[i] / 2)), 1e-6F));
        }
        return strengths;
    }

private:
    /// 1 if a patch is painted mostly as foreground, -1 as background, and otherwise 0.
    int seed(size_t patch) const {
        const auto [foreground, background] = painted_[patch];
        return (foreground > background ? 1 : 0) - (background > foreground ? 1 : 0);
    }

    /// The log of how much more a patch is like the foreground's members than the background's, near ones above all.
    Values oddsByLikeness(const std::vector<Float2>& members) const {
        const int pitch = growth_.pitch_;
        const Image sums = queue_.image({{pitch, 2}});
        constexpr int patchesInRow = 256;
        queue_.launch({"stroke_growth.cl", "strokes_density", static_cast<float>(count_) / 4},
                      {{patchesInRow, divideUp(pitch, patchesInRow)}}, growth_.features_,
                      queue_.upload<Float2>(members), static_cast<int>(count_), pitch, sums.buffer);
        const Picture density = queue_.download(sums);
        Float2 totals{1, 1};
        for (const Float2 member : members) totals = {totals[0] + member[0], totals[1] + member[1]};
        const float balance = std::pow(totals[0] / totals[1], 0.35F);
        Values odds(count_);
        for (size_t i = 0; i < count_; ++i) {
            // A patch's own vote counts half, or it would seldom change sides.
            const auto votes = [&](int side) {
                return std::max(density.row<float>(side)[i] - members[i][side] / 2, 0.F);
            };
            odds[i] = std::log((votes(0) / balance + 0.003F) / (votes(1) * balance + 0.003F));
        }
        return odds;
    }

    template <class Cost>
    Values distancesFrom(int kind, const Cost& cost) const {
        Values distances(count_, INFINITY);
        std::priority_queue<std::pair<float, size_t>, std::vector<std::pair<float, size_t>>, std::greater<>> frontier;
        for (size_t i = 0; i < count_; ++i) {
            if (painted_[i][kind > 0 ? 0 : 1] > 0 && seed(i) != -kind) frontier.emplace(distances[i] = 0, i);
        }
        while (!frontier.empty()) {
            const auto [distance, patch] = frontier.top();
            frontier.pop();
            if (distance > distances[patch]) continue;
            for (const size_t index : growth_.linksOf(patch)) {
                const Link& link = cells_.links[index];
                const size_t other = link.from + link.to - patch;
                if (const float total = distance + cost(link); total < distances[other])
                    frontier.emplace(distances[other] = total, other);
            }
        }
        return distances;
    }

    float colourStep(const Link& link) const {
        const auto& a = cells_.patches[link.from].colour;
        const auto& b = cells_.patches[link.to].colour;
        return std::hypot((a[0] - b[0]) * 0.4F, a[1] - b[1], a[2] - b[2]); // Shading changes lightness most.
    }

    /// Adds the log of how much nearer a foreground stroke is than a background one, on paths that avoid changes,
    /// and a leaning toward the background, above all on the picture's border.
    Values withPaths(const Values& odds, float weight) const {
        Values likely(count_);
        std::ranges::transform(odds, likely.begin(), [](float value) { return 1 / (1 + std::exp(-value)); });
        const auto costFor = [&](float side) {
            return [&, side](const Link& link) {
                const float from = likely[link.from];
                const float to = likely[link.to];
                return 0.5F + 30 * std::abs(from - to) + 0.3F * (colourStep(link) + link.step) +
                       3 * std::abs(side - (from + to) / 2);
            };
        };
        const Values toForeground = distancesFrom(1, costFor(1));
        const Values toBackground = distancesFrom(-1, costFor(0));
        Values evidence(count_);
        for (size_t i = 0; i < count_; ++i) {
            const float nearer =
                std::log((std::min(toBackground[i], 1e4F) + 2) / (std::min(toForeground[i], 1e4F) + 2));
            evidence[i] = odds[i] + weight * nearer - 0.4F - 3.4F * cells_.patches[i].border / side_;
        }
        return evidence;
    }

    Values preferences(const Values& evidence) const {
        Values preference(count_);
        for (size_t i = 0; i < count_; ++i) {
            preference[i] = seed(i) != 0 ? 1e4F * static_cast<float>(seed(i))
                                         : evidence[i] * cells_.patches[i].area / (side_ * side_);
        }
        return preference;
    }

    /// A cut is cheap where the contrast is high for this picture.
    std::vector<CutEdge> cutEdges() const {
        const auto links = static_cast<float>(cells_.links.size());
        float usualChange = 1e-3F;
        float usualStep = 1e-3F;
        for (const Link& link : cells_.links) {
            usualChange += colourStep(link) / links;
            usualStep += link.step / links;
        }
        std::vector<CutEdge> edges;
        for (const Link& link : cells_.links) {
            const float contrast = 0.7F * colourStep(link) / usualChange + 0.5F * link.step / usualStep;
            edges.push_back({link.from, link.to, link.length / side_ * (0.3F + 8 * std::exp(-contrast))});
        }
        return edges;
    }

    Queue& queue_;
    const StrokeGrowth& growth_;
    float side_;
    const Superpixels& cells_;
    size_t count_;
    const Seeds& painted_;
};

StrokeGrowth::StrokeGrowth(Queue& queue, const Picture& photo)
    : side_(std::max(std::floor(std::sqrt(static_cast<float>(photo.size().area())) / 45), 1.F)),
      cells_(findSuperpixels(photo, static_cast<int>(side_))),
      linksOf_(cells_.patches.size()),
      pitch_(roundUp(static_cast<int>(cells_.patches.size()), 16)),
      features_(queue.upload<float>(featuresOf(cells_, side_, pitch_))) {
    for (size_t i = 0; i < cells_.links.size(); ++i) {
        linksOf_[cells_.links[i].from].push_back(i);
        linksOf_[cells_.links[i].to].push_back(i);
    }
}

StrokeGrowth::Seeds StrokeGrowth::seedsOf(const Picture& painted) const {
    Seeds seeds(cells_.patches.size());
    const auto labels = painted.samples<Label>();
    for (size_t i = 0; i < labels.size(); ++i) {
        if (isKnown(labels[i])) ++seeds[cells_.patchOf[i]][labels[i] == Label::Foreground ? 0 : 1];
    }
    return seeds;
}

std::vector<float> StrokeGrowth::grow(Queue& queue, const Seeds& seeds) const {
    return Run(queue, *this, seeds).grow();
}

} // namespace flyaway
