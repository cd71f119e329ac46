#pragma once

#include <span>
#include <vector>

namespace flyaway {

struct CutEdge {
    int from;
    int to;
    /// What it costs to put the two on different sides. Not negative.
    float cost;
};

/// The cheapest split of a graph's nodes, true for the foreground. A node's `preference` is what it costs to make it
/// background, or if negative, minus the cost of making it foreground. Ties go to the background.
std::vector<bool> minimumCut(std::span<const float> preference, std::span<const CutEdge> edges);

} // namespace flyaway
