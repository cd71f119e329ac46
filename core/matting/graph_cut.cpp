// Boykov and Kolmogorov, "An Experimental Comparison of Min-Cut/Max-Flow Algorithms for Energy Minimization in Vision".
#include "matting/graph_cut.hpp"

#include <maxflow.h>

#include <algorithm>
#include <new>

namespace flyaway {

std::vector<bool> minimumCut(std::span<const float> preference, std::span<const CutEdge> edges) {
    using Graph = maxflow::Graph_DDD;
    const auto nodes = static_cast<int>(preference.size());
    Graph graph(nodes, static_cast<int>(edges.size()), [](const char* /*message*/) { throw std::bad_alloc(); });
    graph.add_node(nodes);
    for (int node = 0; node < nodes; ++node)
        graph.add_tweights(node, std::max(preference[node], 0.F), std::max(-preference[node], 0.F));
    for (const auto [from, to, cost] : edges) {
        if (from != to) graph.add_edge(from, to, cost, cost);
    }
    graph.maxflow();
    std::vector<bool> inside(nodes);
    for (int node = 0; node < nodes; ++node) inside[node] = graph.what_segment(node, Graph::SINK) == Graph::SOURCE;
    return inside;
}

} // namespace flyaway
