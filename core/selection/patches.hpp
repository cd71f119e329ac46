// Beucher and Lantuéjoul's watershed, by steepest descent.
#pragma once

#include <functional>

#include "matting/graph_cut.hpp"
#include "selection/float_map.hpp"

namespace flyaway {

/// A picture cut into small pieces that no edge runs through, however faint it is.
class Patches {
public:
    /// `edges` is 1 where an edge just stands out from the noise.
    explicit Patches(const FloatMap& edges);

    size_t count() const { return areas_.size(); }
    float area(size_t patch) const { return areas_[patch]; }
    /// One for each pair that touches. Its cost is how much of their common border has no edge on it.
    const std::vector<CutEdge>& links() const { return links_; }
    /// Whether a link's patches run into each other.
    bool isSmooth(size_t link) const { return 2 * links_[link].cost > lengths_[link]; }

    /// The sum of `value(index)` over each patch.
    template <class Value>
    std::vector<float> sums(const Value& value) const {
        std::vector<float> result(count());
        for (size_t i = 0; i < patchAt_.size(); ++i) result[patchAt_[i]] += static_cast<float>(value(i));
        return result;
    }

    FloatMap maskOf(const std::vector<bool>& chosen) const;

    /// For each patch, the first of those that it reaches over links for which `joins(link)` holds.
    std::vector<int> groups(const std::function<bool(size_t link)>& joins) const;

private:
    void link(const FloatMap& edges);

    Size size_;
    std::vector<int> patchAt_;
    std::vector<float> areas_;
    std::vector<CutEdge> links_;
    std::vector<float> lengths_;
};

} // namespace flyaway
