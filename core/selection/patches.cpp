#include "selection/patches.hpp"

#include <cmath>
#include <numeric>

namespace flyaway {
namespace {

/// Disjoint sets, each named after its first member.
class Forest {
public:
    explicit Forest(size_t count) : parents_(count) { std::ranges::iota(parents_, 0); }

    void join(int a, int b) {
        a = root(a);
        b = root(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

    std::vector<int> roots() && {
        for (int& parent : parents_) parent = parents_[parent];
        return std::move(parents_);
    }

private:
    int root(int member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    std::vector<int> parents_;
};

/// Each pixel goes with its lowest neighbour. Flat ground has no slope to follow, and is cut into squares.
std::vector<int> basinsOf(const FloatMap& edges) {
    constexpr int square = 12;
    constexpr float flat = 0.6F;
    const auto [width, height] = edges.size();
    Forest basins(edges.size().area());
    for (int y = 0, i = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x, ++i) {
            if (edges[i] < flat) {
                if (x % square > 0 && edges[i - 1] < flat) basins.join(i, i - 1);
                if (y % square > 0 && edges[i - width] < flat) basins.join(i, i - width);
                continue;
            }
            int lowest = i;
            for (const int near : {x > 0 ? i - 1 : i, x + 1 < width ? i + 1 : i, y > 0 ? i - width : i,
                                   y + 1 < height ? i + width : i}) {
                if (edges[near] <= edges[lowest] && near != i) lowest = near;
            }
            basins.join(i, lowest);
        }
    }
    return std::move(basins).roots();
}

} // namespace

Patches::Patches(const FloatMap& edges) : size_(edges.size()), patchAt_(basinsOf(edges)) {
    for (size_t i = 0; i < patchAt_.size(); ++i) {
        const bool first = patchAt_[i] == static_cast<int>(i);
        patchAt_[i] = first ? static_cast<int>(areas_.size()) : patchAt_[patchAt_[i]];
        if (first) areas_.push_back(0);
        ++areas_[patchAt_[i]];
    }
    link(edges);
}

void Patches::link(const FloatMap& edges) {
    // The links of each patch to later ones, as a chain.
    std::vector<int> latest(count(), -1);
    std::vector<int> previous;
    const auto meet = [&](int a, int b) {
        const auto [from, to] = std::minmax(patchAt_[a], patchAt_[b]);
        if (from == to) return;
        int found = latest[from];
        while (found >= 0 && links_[found].to != to) found = previous[found];
        if (found < 0) {
            previous.push_back(latest[from]);
            found = latest[from] = static_cast<int>(links_.size());
            links_.push_back({from, to, 0});
            lengths_.push_back(0);
        }
        const float edge = std::min(std::max(edges[a], edges[b]), 5.F);
        links_[found].cost += std::exp(-edge * edge);
        ++lengths_[found];
    };
    for (int y = 0, i = 0; y < size_.height; ++y) {
        for (int x = 0; x < size_.width; ++x, ++i) {
            if (x > 0) meet(i, i - 1);
            if (y > 0) meet(i, i - size_.width);
        }
    }
}

FloatMap Patches::maskOf(const std::vector<bool>& chosen) const {
    return FloatMap::of(size_, [&](size_t i) { return chosen[patchAt_[i]]; });
}

std::vector<int> Patches::groups(const std::function<bool(size_t link)>& joins) const {
    Forest groups(count());
    for (size_t i = 0; i < links_.size(); ++i) {
        if (joins(i)) groups.join(links_[i].from, links_[i].to);
    }
    return std::move(groups).roots();
}

} // namespace flyaway
