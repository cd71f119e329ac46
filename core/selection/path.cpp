#include "selection/path.hpp"

namespace flyaway {
namespace {

constexpr const char* listName = "paths";
constexpr float largestFeather = 1000;

/// The roles of marks. A path's first node has Start and its flags, and handles follow their node.
enum : int { Node = 0, HandleIn = 1, HandleOut = 2, Start = 8 };
enum : int { Closed = 1, Flipped = 2, Alone = 4 };

Position between(Position a, Position b, float along) {
    return a + (b - a) * along;
}

} // namespace

Position placeOn(const Curve& curve, float along) {
    const double t = along;
    const double s = 1 - t;
    const auto mixed = [&](float Position::* axis) {
        return static_cast<float>(s * s * (s * (curve[0].*axis) + 3 * t * (curve[1].*axis)) +
                                  t * t * (3 * s * (curve[2].*axis) + t * (curve[3].*axis)));
    };
    return {mixed(&Position::x), mixed(&Position::y)};
}

Curve Path::curve(size_t index) const {
    const PathNode& next = nodes[(index + 1) % nodes.size()];
    return {nodes[index].at, nodes[index].out, next.in, next.at};
}

void Path::split(size_t index, float along) {
    const Curve old = curve(index);
    PathNode added{placeOn(old, along)};
    if (old[1] != old[0] || old[2] != old[3]) {
        const Position middle = between(old[1], old[2], along);
        added.in = between(nodes[index].out = between(old[0], old[1], along), middle, along);
        added.out = between(middle, nodes[(index + 1) % nodes.size()].in = between(old[2], old[3], along), along);
    }
    nodes.insert(nodes.begin() + static_cast<ptrdiff_t>(index) + 1, added);
}

Polyline Path::flattened(float step) const {
    constexpr float tolerance = 0.002F;
    Polyline line;
    if (curves() > 0) line.points.push_back(nodes.front().at);
    for (size_t i = 0; i < curves(); ++i) {
        const Curve own = curve(i);
        const auto& [a, b, c, d] = own;
        const bool straight = b == a && c == d;
        const float bend = straight ? 0 : std::max(lengthOf(a - b * 2 + c), lengthOf(b - c * 2 + d));
        const float length = lengthOf(b - a) + lengthOf(c - b) + lengthOf(d - c);
        const float count =
            std::ceil(std::clamp(std::max(std::sqrt(0.75F * bend / tolerance), length / step), 1.F, 4096.F));
        for (int piece = 1; piece < static_cast<int>(count); ++piece) {
            const float along = static_cast<float>(piece) / count;
            const Position place = straight ? between(a, d, along) : placeOn(own, along);
            // The direction of a shorter piece would be noise.
            if (std::min(lengthOf(place - line.points.back()), lengthOf(place - d)) > 0.05F)
                line.points.push_back(place);
        }
        if (d != line.points.back()) line.points.push_back(d);
    }
    return line;
}

Paths pathsOf(const Document& document) {
    const auto found = document.marks.find(listName);
    if (found == document.marks.end()) return {};
    Paths paths;
    for (const auto& [at, role, size] : found->second) {
        if (role >= Start) {
            paths.push_back({.nodes = {{at}},
                             .closed = (role & Closed) != 0,
                             .flipped = (role & Flipped) != 0,
                             .alone = (role & Alone) != 0,
                             .feather = std::clamp(size, 0.F, largestFeather)});
        }
        if (paths.empty()) continue;
        std::vector<PathNode>& nodes = paths.back().nodes;
        if (role == Node) nodes.push_back({at});
        if (role == HandleIn) nodes.back().in = at;
        if (role == HandleOut) nodes.back().out = at;
    }
    return paths;
}

void setPaths(Document& document, const Paths& paths) {
    Marks marks;
    for (const Path& path : paths) {
        const int start = Start | (path.closed ? Closed : 0) | (path.flipped ? Flipped : 0) | (path.alone ? Alone : 0);
        for (const PathNode& node : path.nodes) {
            marks.push_back(&node == path.nodes.data() ? Mark{node.at, start, path.feather} : Mark{node.at, Node});
            if (node.in != node.at) marks.push_back({node.in, HandleIn});
            if (node.out != node.at) marks.push_back({node.out, HandleOut});
        }
    }
    document.marks.erase(listName);
    if (!marks.empty()) document.marks.emplace(listName, std::move(marks));
}

} // namespace flyaway
