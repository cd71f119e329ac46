// Long strokes teach what subject and background look like. A short one only corrects the patch that it lies on.
#pragma once

#include <map>

#include "flyaway/labels.hpp"
#include "selection/float_map.hpp"
#include "selection/stroke_growth.hpp"

namespace flyaway {

/// The labels without their short strokes. The longest of each kind stays.
Picture longStrokes(const Picture& painted);

/// What the long strokes of a small copy grow to. Its masks are 1 for foreground, 0 for background, and one half where
/// a label's strength is below `leastStrength`.
class StrokeOutline {
public:
    /// The strengths that seeds have grown to, by their hash.
    using Grown = std::map<uint64_t, std::vector<float>>;

    StrokeOutline(Queue& queue, const StrokeGrowth& growth, Picture taught, float leastStrength);

    FloatMap mask(const StrokeGrowth& growth) const { return maskOf(growth, sides_); }

    /// With the patches that the other strokes of `painted` win where they contradict a `matte`, which has any size.
    /// Each is grown with the long strokes alone, and with those that push it back. `grown` spares doing so again.
    FloatMap corrected(Queue& queue, const StrokeGrowth& growth, const Picture& painted, const FloatMap& matte,
                       Grown& grown) const;

private:
    FloatMap maskOf(const StrokeGrowth& growth, const std::vector<float>& sides) const;

    Picture taught_;
    StrokeGrowth::Seeds seeds_;
    /// The mask's value on each patch.
    std::vector<float> sides_;
};

} // namespace flyaway
