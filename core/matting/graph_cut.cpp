// Boykov and Kolmogorov, "An Experimental Comparison of Min-Cut/Max-Flow Algorithms for Energy Minimization in Vision".
#include "matting/graph_cut.hpp"

#include <boost/graph/boykov_kolmogorov_max_flow.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <cmath>
#include <numeric>

namespace flyaway {

std::vector<bool> minimumCut(std::span<const float> preference, std::span<const CutEdge> edges) {
    using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                     boost::no_property, unsigned, unsigned>;
    using Arc = Graph::edge_descriptor;
    const auto source = static_cast<unsigned>(preference.size());
    const unsigned sink = source + 1;
    const auto forEachPair = [&](const auto& visit) {
        for (const auto [from, to, cost] : edges) {
            if (from != to) visit(from, to, cost, cost);
        }
        for (unsigned node = 0; node < source; ++node) {
            const float wish = preference[node];
            wish > 0 ? visit(source, node, wish, 0) : visit(node, sink, -wish, 0);
        }
    };

    // Each arc needs its reverse, and both have to lie in the order of the nodes that they leave.
    std::vector<unsigned> ends(sink + 1);
    forEachPair([&](unsigned from, unsigned to, float /*along*/, float /*back*/) { ++ends[from], ++ends[to]; });
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<std::pair<unsigned, unsigned>> arcs(ends.back());
    std::vector<double> capacities(arcs.size());
    std::vector<Arc> reverses(arcs.size());
    forEachPair([&](unsigned from, unsigned to, float along, float back) {
        const unsigned first = --ends[from];
        const unsigned second = --ends[to];
        std::tie(arcs[first], capacities[first], reverses[first]) =
            std::tuple(std::pair(from, to), along, Arc(to, second));
        std::tie(arcs[second], capacities[second], reverses[second]) =
            std::tuple(std::pair(to, from), back, Arc(from, first));
    });

    Graph graph(boost::edges_are_sorted, arcs.begin(), arcs.end(), sink + 1);
    const auto byArc = [&](auto& values) {
        return boost::make_iterator_property_map(values.begin(), get(boost::edge_index, graph));
    };
    std::vector<double> residuals(arcs.size());
    std::vector<boost::default_color_type> trees(sink + 1);
    boost::boykov_kolmogorov_max_flow(graph, byArc(capacities), byArc(residuals), byArc(reverses), trees.data(),
                                      get(boost::vertex_index, graph), source, sink);
    std::vector<bool> inside(source);
    for (unsigned node = 0; node < source; ++node) inside[node] = trees[node] == trees[source];
    return inside;
}

} // namespace flyaway
