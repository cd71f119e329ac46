// Boykov and Kolmogorov, "An Experimental Comparison of Min-Cut/Max-Flow Algorithms for Energy Minimization in Vision".
#include "matting/graph_cut.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <queue>
#include <utility>

namespace flyaway {
namespace {

/// Two trees grow over the arcs that have room, from the source and from the sink. Where they touch, flow is sent,
/// and the nodes that a full arc cuts off look for new parents.
class Flow {
public:
    Flow(std::span<const float> preference, std::span<const CutEdge> edges)
        : nodes_(preference.size()), firstArc_(preference.size() + 1) {
        for (const CutEdge& edge : edges) {
            if (edge.from == edge.to) continue;
            ++firstArc_[edge.from];
            ++firstArc_[edge.to];
        }
        std::partial_sum(firstArc_.begin(), firstArc_.end(), firstArc_.begin());
        arcs_.resize(firstArc_.back());
        for (const auto [from, to, cost] : edges) {
            if (from == to) continue;
            const int forth = --firstArc_[from];
            const int back = --firstArc_[to];
            arcs_[forth] = {to, back, cost};
            arcs_[back] = {from, forth, cost};
        }
        for (int i = 0; i < std::ssize(nodes_); ++i) {
            if (preference[i] == 0) continue;
            nodes_[i] = {.supply = std::abs(preference[i]), .tree = preference[i] > 0 ? Tree::Source : Tree::Sink};
            activate(i);
        }
    }

    std::vector<bool> cut() {
        while (!active_.empty()) {
            const int node = active_.front();
            if (const int bridge = grow(node); bridge != none) {
                ++time_;
                augment(bridge);
                for (; !orphans_.empty(); orphans_.pop()) adopt(orphans_.front());
            } else {
                nodes_[node].active = false;
                active_.pop();
            }
        }
        std::vector<bool> inside(nodes_.size());
        for (size_t i = 0; i < nodes_.size(); ++i) inside[i] = nodes_[i].tree == Tree::Source;
        return inside;
    }

private:
    enum class Tree : uint8_t { Free, Source, Sink };
    static constexpr int none = -1;
    static constexpr int terminal = -2;

    struct Arc {
        int head;
        int reverse;
        double room;
    };

    struct Node {
        /// The room on its link to its tree's terminal.
        double supply = 0;
        /// The arc to its parent, `terminal` for a root, or `none` for an orphan.
        int up = terminal;
        /// Steps to the terminal, as they were at `time`.
        int depth = 1;
        int64_t time = 0;
        Tree tree = Tree::Free;
        bool active = false;
    };

    /// Of an arc from a child to its parent and its reverse, the one that the flow takes.
    int carrier(Tree tree, int up) const { return tree == Tree::Source ? arcs_[up].reverse : up; }

    void activate(int node) {
        if (!std::exchange(nodes_[node].active, true)) active_.push(node);
    }

    void orphan(int node) {
        nodes_[node].up = none;
        orphans_.push(node);
    }

    void send(int arc, double amount) {
        arcs_[arc].room -= amount;
        arcs_[arcs_[arc].reverse].room += amount;
    }

    /// Takes in free neighbours, until it finds an arc from the source's tree to the sink's.
    int grow(int index) {
        const Node& node = nodes_[index];
        if (node.tree == Tree::Free) return none;
        for (int arc = firstArc_[index]; arc < firstArc_[index + 1]; ++arc) {
            const int up = arcs_[arc].reverse;
            const int way = node.tree == Tree::Source ? arc : up;
            if (arcs_[way].room <= 0) continue;
            Node& other = nodes_[arcs_[arc].head];
            if (other.tree == Tree::Free) {
                other.tree = node.tree;
                activate(arcs_[arc].head);
            } else if (other.tree != node.tree) {
                return way;
            } else if (other.time > node.time || other.depth <= node.depth) {
                continue; // Otherwise this is a shorter way for it.
            }
            other.up = up;
            other.time = node.time;
            other.depth = node.depth + 1;
        }
        return none;
    }

    void augment(int bridge) {
        const std::array ends{arcs_[arcs_[bridge].reverse].head, arcs_[bridge].head};
        double amount = arcs_[bridge].room;
        for (int node : ends) {
            const Tree tree = nodes_[node].tree;
            for (; nodes_[node].up != terminal; node = arcs_[nodes_[node].up].head)
                amount = std::min(amount, arcs_[carrier(tree, nodes_[node].up)].room);
            amount = std::min(amount, nodes_[node].supply);
        }
        send(bridge, amount);
        for (int node : ends) {
            const Tree tree = nodes_[node].tree;
            for (int up = nodes_[node].up; up != terminal; node = arcs_[up].head, up = nodes_[node].up) {
                send(carrier(tree, up), amount);
                if (arcs_[carrier(tree, up)].room <= 0) orphan(node);
            }
            nodes_[node].supply -= amount;
            if (nodes_[node].supply <= 0) orphan(node);
        }
    }

    /// INT_MAX if an orphan lies on the way. Otherwise the nodes on it are marked, which shortens later searches.
    int depthOf(int start) {
        int steps = 0;
        int node = start;
        for (; nodes_[node].time != time_; node = arcs_[nodes_[node].up].head, ++steps) {
            if (nodes_[node].up == none) return INT_MAX;
            if (nodes_[node].up != terminal) continue;
            nodes_[node].time = time_;
            nodes_[node].depth = 1;
            break;
        }
        const int depth = steps + nodes_[node].depth;
        for (int left = depth; start != node; start = arcs_[nodes_[start].up].head) {
            nodes_[start].time = time_;
            nodes_[start].depth = left--;
        }
        return depth;
    }

    /// Gives an orphan the parent that is nearest to the terminal, or frees it.
    void adopt(int index) {
        Node& node = nodes_[index];
        const auto isKin = [&](int arc) { return nodes_[arcs_[arc].head].tree == node.tree; };
        const auto hasRoom = [&](int arc) { return arcs_[carrier(node.tree, arc)].room > 0; };
        int best = none;
        int least = INT_MAX;
        for (int arc = firstArc_[index]; arc < firstArc_[index + 1]; ++arc) {
            if (!isKin(arc) || !hasRoom(arc)) continue;
            if (const int depth = depthOf(arcs_[arc].head); depth < least) {
                best = arc;
                least = depth;
            }
        }
        if (best != none) {
            node.up = best;
            node.time = time_;
            node.depth = least + 1;
            return;
        }
        for (int arc = firstArc_[index]; arc < firstArc_[index + 1]; ++arc) {
            if (!isKin(arc)) continue;
            if (hasRoom(arc)) activate(arcs_[arc].head);
            if (nodes_[arcs_[arc].head].up == arcs_[arc].reverse) orphan(arcs_[arc].head);
        }
        node.tree = Tree::Free;
    }

    std::vector<Node> nodes_;
    std::vector<int> firstArc_;
    std::vector<Arc> arcs_;
    std::queue<int> active_;
    std::queue<int> orphans_;
    int64_t time_ = 0;
};

} // namespace

std::vector<bool> minimumCut(std::span<const float> preference, std::span<const CutEdge> edges) {
    return Flow(preference, edges).cut();
}

} // namespace flyaway
