#include "selection/backdrop_cut.hpp"

namespace flyaway {
namespace {

/// For each pixel, in pixels of an outline that has no edge to follow.
constexpr float paintWeight = 10;

std::vector<Rgb> meanColours(const Patches& patches, const BackdropSurvey& survey) {
    std::vector<Rgb> colours(patches.count());
    for (size_t c = 0; c < 3; ++c) {
        const std::vector<float> sums = patches.sums([&](size_t i) { return survey.colourAt(i)[c]; });
        for (size_t patch = 0; patch < sums.size(); ++patch) colours[patch][c] = sums[patch] / patches.area(patch);
    }
    return colours;
}

/// An area grows with the square of the picture's size, and its outline only with the size.
float areaWeight(Size size) {
    return 6 / std::max(percentOf(size), 1.F);
}

/// A seed on the bottom border may be a white shirt. On a screen the colour has had its say already.
float belowWeight(const BackdropSurvey& survey) {
    return survey.screen == Screen::None ? 0.02F : 0;
}

/// The painted patches, but for those of a group that only the fringe of a stroke has touched.
std::vector<bool> aimedAt(const Patches& patches, const std::vector<int>& groups, const FloatMap& strokes) {
    const Regions parts = partsOf(strokes, Connectivity::Eight);
    std::vector<float> shares(strokes.size().area());
    forEachPixel(parts, strokes.size(),
                 [&](size_t i, int part) { shares[i] = 1 / static_cast<float>(parts.regions[part].area); });
    const std::vector<float> painted = patches.sums([&](size_t i) { return shares[i]; });
    std::vector<float> ofGroup(groups.size());
    for (size_t patch = 0; patch < groups.size(); ++patch) ofGroup[groups[patch]] += painted[patch];
    std::vector<bool> aimed(groups.size());
    for (size_t patch = 0; patch < groups.size(); ++patch)
        aimed[patch] = painted[patch] > 0 && ofGroup[groups[patch]] > 0.2F;
    return aimed;
}

} // namespace

BackdropCut::BackdropCut(const BackdropSurvey& survey, const BackdropPaint& paint)
    : patches_(survey.edges), anchors_(patches_.sums([&](size_t i) {
          return -paintWeight * paint.outside[i] - survey.seeds[i] * std::max(survey.rim[i], belowWeight(survey));
      })) {
    std::vector<float> preference = patches_.sums([&](size_t i) { return survey.evidence[i]; });
    const float weight = areaWeight(survey.size());
    for (size_t patch = 0; patch < preference.size(); ++patch)
        preference[patch] = weight * preference[patch] + anchors_[patch];
    isSubject_ = minimumCut(preference, patches_.links());
}

void BackdropCut::openGaps(const FloatMap& bare) {
    const auto& links = patches_.links();
    const std::vector<int> groups = patches_.groups(
        [&](size_t i) { return patches_.isSmooth(i) && isSubject_[links[i].from] && isSubject_[links[i].to]; });
    const std::vector<float> bareAreas = patches_.sums([&](size_t i) { return bare[i]; });
    std::vector<float> surplus(groups.size());
    for (size_t patch = 0; patch < groups.size(); ++patch)
        surplus[groups[patch]] += 4 * bareAreas[patch] - patches_.area(patch);
    for (size_t patch = 0; patch < groups.size(); ++patch) {
        if (surplus[groups[patch]] > 0) isSubject_[patch] = false;
    }
}

void BackdropCut::assign(const FloatMap& mask, bool toSubject) {
    const std::vector<float> covered = patches_.sums([&](size_t i) { return mask[i]; });
    for (size_t patch = 0; patch < covered.size(); ++patch) {
        if (2 * covered[patch] > patches_.area(patch)) isSubject_[patch] = toSubject;
    }
}

std::vector<bool> BackdropCut::reachOf(const FloatMap& strokes, bool toSubject, const std::vector<Rgb>& colours) const {
    constexpr float sameColour = 0.05F;
    constexpr float likeColour = 0.3F;
    const auto& links = patches_.links();
    const auto joins = [&](size_t i) {
        const auto [from, to, cost] = links[i];
        return isSubject_[from] == isSubject_[to] &&
               (patches_.isSmooth(i) || distance(colours[from], colours[to]) < sameColour);
    };
    std::vector<std::vector<int>> neighbours(patches_.count());
    for (size_t i = 0; i < links.size(); ++i) {
        if (!joins(i)) continue;
        neighbours[links[i].from].push_back(links[i].to);
        neighbours[links[i].to].push_back(links[i].from);
    }
    std::vector<bool> reached(patches_.count());
    // Each patch, with the painted one that it was reached from.
    std::vector<std::pair<size_t, size_t>> frontier;
    const auto visit = [&](size_t patch, size_t start) {
        if (reached[patch] || isSubject_[patch] == toSubject || distance(colours[patch], colours[start]) > likeColour)
            return;
        reached[patch] = true;
        frontier.emplace_back(patch, start);
    };
    const std::vector<bool> starts = aimedAt(patches_, patches_.groups(joins), strokes);
    for (size_t patch = 0; patch < starts.size(); ++patch) {
        if (starts[patch]) visit(patch, patch);
    }
    for (size_t next = 0; next < frontier.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        const auto [patch, start] = frontier[next];
        for (const int near : neighbours[patch]) visit(near, start);
    }
    return reached;
}

void BackdropCut::correct(const BackdropSurvey& survey, const BackdropPaint& paint) {
    constexpr float grazing = 0.25F;
    const FloatMap inside = subject();
    const FloatMap outside = allBut(inside);
    const std::vector<Rgb> colours = meanColours(patches_, survey);
    const std::vector<bool> gained = reachOf(strokesOn(paint.foreground, outside, grazing), true, colours);
    const std::vector<bool> lost = reachOf(strokesOn(paint.background, inside, grazing), false, colours);

    // What a stroke reaches only leans its way, so that it stops at the narrowest place before the border, another
    // colour or a stroke of the other kind. The backdrop is vast, and so leans less. The rest stays as it is.
    const float lean = 0.002F * areaWeight(survey.size());
    std::vector<float> preference =
        patches_.sums([&](size_t i) { return paintWeight * (paint.foreground[i] - paint.background[i]); });
    for (size_t patch = 0; patch < preference.size(); ++patch) {
        const float side = isSubject_[patch] ? 1 : -1;
        const float hold = gained[patch] ? -lean : lost[patch] ? -6 * lean : paintWeight;
        preference[patch] += patches_.area(patch) * side * hold + anchors_[patch];
    }
    std::vector<CutEdge> links;
    std::ranges::copy_if(patches_.links(), std::back_inserter(links), [&](const CutEdge& link) {
        const bool reached = gained[link.from] || gained[link.to] || lost[link.from] || lost[link.to];
        return reached && isSubject_[link.from] == isSubject_[link.to];
    });
    adoptOutlined(minimumCut(preference, links));
}

void BackdropCut::adoptOutlined(const std::vector<bool>& wanted) {
    const auto& links = patches_.links();
    const auto changes = [&](size_t patch) { return wanted[patch] != isSubject_[patch]; };
    const std::vector<int> groups = patches_.groups([&](size_t i) {
        return changes(links[i].from) && changes(links[i].to) && wanted[links[i].from] == wanted[links[i].to];
    });
    std::vector<int> sharpness(groups.size());
    for (size_t i = 0; i < links.size(); ++i) {
        if (wanted[links[i].from] == wanted[links[i].to]) continue;
        for (const int patch : {links[i].from, links[i].to}) sharpness[groups[patch]] += patches_.isSmooth(i) ? -1 : 3;
    }
    for (size_t patch = 0; patch < groups.size(); ++patch) {
        if (sharpness[groups[patch]] >= 0) isSubject_[patch] = wanted[patch];
    }
}

} // namespace flyaway
