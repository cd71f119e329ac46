#include "selection/stroke_outline.hpp"

#include <cmath>

#include "base/hash.hpp"

namespace flyaway {
namespace {

constexpr std::array kinds{Label::Foreground, Label::Background};

Regions strokesOf(const Picture& painted, Label kind) {
    return findRegions(painted, static_cast<uint8_t>(kind), Connectivity::Eight);
}

float sideOf(Label kind) {
    return kind == Label::Foreground ? 1 : 0;
}

struct ShortStroke {
    Label kind = Label::Foreground;
    /// Its pixels in each patch that it was aimed at, and did not just graze.
    std::map<int, float> patches;
    float pixels = 0;
    float contradicting = 0;

    void sow(StrokeGrowth::Seeds& seeds) const {
        for (const auto& [patch, count] : patches) seeds[patch][kind == Label::Foreground ? 0 : 1] += count;
    }
};

std::vector<ShortStroke> shortStrokes(const StrokeGrowth& growth, const Picture& painted, const Picture& taught,
                                      const FloatMap& matte) {
    const Size size = painted.size();
    const Size other = matte.size();
    std::vector<ShortStroke> strokes;
    for (const Label kind : kinds) {
        const Regions parts = strokesOf(painted, kind);
        const size_t first = strokes.size();
        strokes.resize(first + parts.regions.size(), {kind});
        forEachPixel(parts, size, [&](size_t i, int part) {
            if (taught.samples<Label>()[i] == kind) return;
            ShortStroke& stroke = strokes[first + part];
            const size_t x = (2 * (i % size.width) + 1) * other.width / (2 * size.width);
            const size_t y = (2 * (i / size.width) + 1) * other.height / (2 * size.height);
            ++stroke.patches[growth.cells().patchOf[i]];
            ++stroke.pixels;
            if (matte.has(y * other.width + x) != (kind == Label::Foreground)) ++stroke.contradicting;
        });
    }
    std::erase_if(strokes, [](const ShortStroke& stroke) { return stroke.pixels == 0; });
    for (ShortStroke& stroke : strokes) {
        float most = 0;
        for (const auto& each : stroke.patches) most = std::max(most, each.second);
        std::erase_if(stroke.patches, [&](const auto& each) { return 3 * each.second < most; });
    }
    return strokes;
}

/// The patches that hang together with a stroke, and have gone over to its side.
std::vector<bool> wonBy(const ShortStroke& stroke, const StrokeGrowth& growth, const std::vector<float>& sides,
                        const std::vector<float>& strengths) {
    std::vector<bool> won(sides.size());
    std::vector<int> frontier;
    const auto visit = [&](int patch) {
        const float side = sideOf(stroke.kind);
        if (won[patch] || sides[patch] == side || (strengths[patch] > 0) != (side > 0)) return;
        won[patch] = true;
        frontier.push_back(patch);
    };
    for (const auto& each : stroke.patches) visit(each.first);
    while (!frontier.empty()) {
        const int patch = frontier.back();
        frontier.pop_back();
        for (const size_t index : growth.linksOf(patch))
            visit(growth.cells().links[index].from + growth.cells().links[index].to - patch);
    }
    return won;
}

} // namespace

Picture longStrokes(const Picture& painted) {
    const Size size = painted.size();
    WritablePicture taught = makeLabels(size);
    for (const Label kind : kinds) {
        const Regions parts = strokesOf(painted, kind);
        const auto lengthOf = [](const Regions::Region& part) {
            return static_cast<float>(std::hypot(part.bounds.width(), part.bounds.height()));
        };
        float longest = 0;
        for (const Regions::Region& part : parts.regions) longest = std::max(longest, lengthOf(part));
        const float least = std::min(20 * percentOf(size), 0.75F * longest);
        forEachPixel(parts, size, [&](size_t i, int part) {
            if (lengthOf(parts.regions[part]) >= least) taught.samples<Label>()[i] = kind;
        });
    }
    return taught;
}

StrokeOutline::StrokeOutline(Queue& queue, const StrokeGrowth& growth, Picture taught, float leastStrength)
    : taught_(std::move(taught)), seeds_(growth.seedsOf(taught_)), sides_(growth.grow(queue, seeds_)) {
    for (float& side : sides_) side = std::abs(side) < leastStrength ? 0.5F : side > 0 ? 1.F : 0.F;
}

FloatMap StrokeOutline::corrected(Queue& queue, const StrokeGrowth& growth, const Picture& painted,
                                  const FloatMap& matte, Grown& grown) const {
    Grown used;
    const auto strengthsFrom = [&](const StrokeGrowth::Seeds& seeds) -> const std::vector<float>& {
        const uint64_t key = hashOf({reinterpret_cast<const char*>(seeds.data()), seeds.size() * sizeof seeds[0]});
        if (!grown.contains(key)) grown[key] = growth.grow(queue, seeds);
        return used[key] = grown[key];
    };
    const std::vector<ShortStroke> strokes = shortStrokes(growth, painted, taught_, matte);
    std::vector<float> sides = sides_;
    for (const ShortStroke& stroke : strokes) {
        // One that only strays over the outline would take the background beside a finger for skin.
        if (stroke.contradicting < 0.3F * stroke.pixels) continue;
        StrokeGrowth::Seeds seeds = seeds_;
        stroke.sow(seeds);
        const std::vector<bool> claimed = wonBy(stroke, growth, sides_, strengthsFrom(seeds));
        for (const ShortStroke& other : strokes) {
            const auto isClaimed = [&](const auto& each) { return claimed[each.first]; };
            if (other.kind != stroke.kind && std::ranges::any_of(other.patches, isClaimed)) other.sow(seeds);
        }
        const std::vector<bool> won = wonBy(stroke, growth, sides_, strengthsFrom(seeds));
        for (size_t patch = 0; patch < sides.size(); ++patch) {
            if (claimed[patch] && won[patch]) sides[patch] = sideOf(stroke.kind);
        }
    }
    grown = std::move(used);
    return maskOf(growth, sides);
}

FloatMap StrokeOutline::maskOf(const StrokeGrowth& growth, const std::vector<float>& sides) const {
    const auto labels = taught_.samples<Label>();
    return FloatMap::of(taught_.size(), [&](size_t i) {
        return isKnown(labels[i]) ? sideOf(labels[i]) : sides[growth.cells().patchOf[i]];
    });
}

} // namespace flyaway
