#include "finder/outline_choice.hpp"

#include <algorithm>
#include <cmath>

#include "imaging/regions.hpp"

namespace flyaway {
namespace {

/// SAM's sure background is near -10. What it gives just under 0 is nearly always the subject's: a leg, a hat, a cup.
constexpr float usualLevel = -0.7F;

float areaAbove(const Picture& logits, float level) {
    return static_cast<float>(std::ranges::count_if(logits.samples<float>(), [=](float v) { return v > level; }));
}

float steadinessAt(const Picture& logits, float level, float reach = 1) {
    return areaAbove(logits, level + reach) / std::max(areaAbove(logits, level - reach), 1.F);
}

/// The regions on one side of 0, with how far each gets from it.
struct Side {
    Regions found;
    std::vector<float> strengths;

    Side(const Picture& logits, bool object) {
        WritablePicture mask(logits.format().with(Depth::U8));
        std::ranges::transform(logits.samples<float>(), mask.samples<uint8_t>().begin(), [](float v) { return v > 0; });
        found = findRegions(std::move(mask), object ? 1 : 0, object ? Connectivity::Eight : Connectivity::Four);
        strengths.resize(found.regions.size());
        for (const auto& [y, left, right, region] : found.runs) {
            for (const float logit : logits.row<float>(y).subspan(left, right - left))
                strengths[region] = std::max(strengths[region], std::abs(logit));
        }
    }

    template <class Test>
    void fill(WritablePicture& logits, float value, const Test& test) const {
        for (const auto& run : found.runs) {
            if (test(strengths[run.region], found.regions[run.region].area))
                std::ranges::fill(logits.row<float>(run.y).subspan(run.left, run.right - run.left), value);
        }
    }
};

Picture cutAt(const Picture& raw, float level) {
    constexpr float faintHole = 3;
    WritablePicture logits = raw.copy();
    for (float& logit : logits.samples<float>()) logit -= level;
    if (areaAbove(raw, level) == 0) return logits;

    Side(logits.view(), false).fill(logits, 1, [](float strength, size_t) { return strength < faintHole; });
    const Side object(logits.view(), true);
    const float strongest = std::ranges::max(object.strengths);
    const size_t largest = object.found.regions[object.found.largest()].area;
    object.fill(logits, -1,
                [&](float strength, size_t area) { return strength < strongest / 2 && area < largest / 10; });
    return logits;
}

} // namespace

float steadinessOf(const Picture& logits) {
    return steadinessAt(logits, 0);
}

Picture logitsOfClick(const SamMasks& masks, int step) {
    // SAM doubts that a click means the whole, and gives it weak logits and a low score, however right its outline is.
    // So each mask is cut where it is steadiest. One that is steady nowhere is a haze over the scene.
    constexpr float leastSteadiness = 0.6F;
    struct Cut {
        int mask = 0;
        float level = 0;
        float steadiness = -1;
        float area = 0;
    };
    std::array<Cut, SamMasks::count - 1> cuts;
    for (int mask = 1; mask < SamMasks::count; ++mask) {
        const Picture& logits = masks.logits.at(mask);
        Cut& best = cuts.at(mask - 1);
        for (const float level : {-0.5F, -0.75F, -1.F, -1.25F, -1.5F}) {
            const float steadiness = steadinessAt(logits, level, 0.75F);
            if (steadiness > best.steadiness) best = {mask, level, steadiness, areaAbove(logits, level)};
        }
    }
    std::ranges::stable_sort(cuts, std::greater(), [&](const Cut& cut) {
        return std::pair(std::min(cut.steadiness, leastSteadiness), cut.area);
    });
    const Cut& chosen = cuts.at(std::clamp<int>(step, 0, cuts.size() - 1));
    return cutAt(masks.logits.at(chosen.mask), chosen.level);
}

Picture logitsOfBox(const SamMasks& masks) {
    // Among masks that are nearly as good, the fuller one has what the subject holds or wears.
    const auto surest = std::ranges::max_element(masks.scores) - masks.scores.begin();
    const float usualArea = std::max(areaAbove(masks.logits.at(surest), usualLevel), 1.F);
    std::array<float, SamMasks::count> merits{};
    for (int mask = 0; mask < SamMasks::count; ++mask) {
        const Picture& logits = masks.logits.at(mask);
        const float fullness = std::min(areaAbove(logits, usualLevel) / usualArea, 1.25F);
        merits.at(mask) = masks.scores.at(mask) + 0.6F * (steadinessAt(logits, usualLevel) + fullness);
    }
    return cutAt(masks.logits.at(std::ranges::max_element(merits) - merits.begin()), usualLevel);
}

Picture logitsOfMask(const SamMasks& masks, int mask) {
    return cutAt(masks.logits.at(mask), usualLevel);
}

Picture pieceAt(const Picture& logits, Point cell) {
    constexpr float surelyOff = -8;
    const Regions pieces = Side(logits, true).found;
    const int kept = pieces.at(cell);
    WritablePicture result = logits.copy();
    for (const auto& [y, left, right, region] : pieces.runs) {
        if (kept >= 0 && region != kept) std::ranges::fill(result.row<float>(y).subspan(left, right - left), surelyOff);
    }
    return result;
}

} // namespace flyaway
