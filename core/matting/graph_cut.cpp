// Dinic's maximum flow. What a node has left of its preference is its link to the source or to the sink.
#include "matting/graph_cut.hpp"

#include <algorithm>

namespace flyaway {
namespace {

constexpr double nothing = 1e-6;

class Network {
public:
    Network(std::span<const float> preference, std::span<const CutEdge> edges)
        : supply_(preference.begin(), preference.end()), arcsOf_(preference.size()) {
        for (const auto [from, to, cost] : edges) {
            // An arc and its reverse differ in the lowest bit.
            for (const auto& [tail, head] : {std::pair{from, to}, {to, from}}) {
                arcsOf_[tail].push_back(arcs_.size());
                arcs_.push_back({head, cost});
            }
        }
    }

    std::vector<bool> cut() {
        while (findLevels()) {
            nextArc_.assign(supply_.size(), 0);
            for (size_t node = 0; node < supply_.size(); ++node) {
                if (supply_[node] > nothing) supply_[node] -= push(node, supply_[node]);
            }
        }
        std::vector<bool> reached(supply_.size());
        std::transform(level_.begin(), level_.end(), reached.begin(), [](int level) { return level >= 0; });
        return reached;
    }

private:
    struct Arc {
        int head;
        double room;
    };

    /// Returns whether any node with a demand is within reach.
    bool findLevels() {
        level_.assign(supply_.size(), -1);
        std::vector<size_t> order;
        for (size_t node = 0; node < supply_.size(); ++node) {
            if (supply_[node] <= nothing) continue;
            level_[node] = 0;
            order.push_back(node);
        }
        bool demand = false;
        for (size_t next = 0; next < order.size(); ++next) {
            const size_t node = order[next];
            demand |= supply_[node] < -nothing;
            for (const size_t index : arcsOf_[node]) {
                const Arc arc = arcs_[index];
                if (arc.room <= nothing || level_[arc.head] >= 0) continue;
                level_[arc.head] = level_[node] + 1;
                order.push_back(arc.head);
            }
        }
        return demand;
    }

    double push(size_t node, double offered) {
        double taken = std::clamp(-supply_[node], 0.0, offered);
        supply_[node] += taken;
        for (size_t& next = nextArc_[node]; next < arcsOf_[node].size() && offered - taken > nothing; ++next) {
            const size_t index = arcsOf_[node][next];
            Arc& arc = arcs_[index];
            if (arc.room <= nothing || level_[arc.head] != level_[node] + 1) continue;
            const double sent = push(arc.head, std::min(offered - taken, arc.room));
            arc.room -= sent;
            arcs_[index ^ 1U].room += sent;
            taken += sent;
            if (offered - taken <= nothing) break;
        }
        return taken;
    }

    std::vector<double> supply_;
    std::vector<Arc> arcs_;
    std::vector<std::vector<size_t>> arcsOf_;
    std::vector<int> level_;
    std::vector<size_t> nextArc_;
};

} // namespace

std::vector<bool> minimumCut(std::span<const float> preference, std::span<const CutEdge> edges) {
    return Network(preference, edges).cut();
}

} // namespace flyaway
