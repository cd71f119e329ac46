#include "editing/path_editing.hpp"

#include <numbers>

namespace flyaway {
namespace {

/// How far along the curve the nearest place is, and its distance.
std::pair<float, float> nearestOn(const Curve& curve, Position place) {
    constexpr int pieces = 48;
    Polyline line;
    for (int i = 0; i <= pieces; ++i) line.points.push_back(placeOn(curve, static_cast<float>(i) / pieces));
    Foot nearest{.distance = INFINITY};
    for (size_t i = 0; i < line.pieces(); ++i) {
        if (const Foot foot = line.footOn(i, place); foot.distance < nearest.distance) nearest = foot;
    }
    return {(static_cast<float>(nearest.piece) + nearest.along) / pieces, nearest.distance};
}

bool mayComeNear(const Curve& curve, Position place, float reach) {
    const auto spans = [&](float Position::* axis) {
        const auto [low, high] = std::ranges::minmax(curve, {}, axis);
        return place.*axis >= low.*axis - reach && place.*axis <= high.*axis + reach;
    };
    return spans(&Position::x) && spans(&Position::y);
}

} // namespace

std::optional<PathPart> partAt(const Paths& paths, std::optional<size_t> withHandles, Position place, float reach) {
    using enum PathPart::Kind;
    std::optional<PathPart> found;
    const auto offer = [&](const PathPart& part, float distance) {
        if (distance >= reach) return;
        found = part;
        reach = distance;
    };
    for (size_t path = 0; path < paths.size(); ++path) {
        for (size_t i = 0; i < paths[path].nodes.size(); ++i) {
            const PathNode& node = paths[path].nodes[i];
            offer({path, i, Node}, lengthOf(node.at - place));
            if (withHandles != path) continue;
            offer({path, i, HandleIn}, lengthOf(node.in - place));
            offer({path, i, HandleOut}, lengthOf(node.out - place));
        }
    }
    if (found) return found;
    for (size_t path = 0; path < paths.size(); ++path) {
        for (size_t i = 0; i < paths[path].curves(); ++i) {
            if (!mayComeNear(paths[path].curve(i), place, reach)) continue;
            const auto [along, distance] = nearestOn(paths[path].curve(i), place);
            offer({path, i, Between, along}, distance);
        }
    }
    return found;
}

void moveHandle(PathNode& node, PathPart::Kind handle, Position to, bool apart) {
    Position& own = handle == PathPart::Kind::HandleIn ? node.in : node.out;
    Position& other = handle == PathPart::Kind::HandleIn ? node.out : node.in;
    const bool inLine = dot(normalised(own - node.at), normalised(other - node.at)) < -0.999F;
    own = to;
    if (inLine && !apart && to != node.at) other = node.at + normalised(node.at - to) * lengthOf(other - node.at);
}

void pullHandles(PathNode& node, Position to) {
    node = {node.at, node.at + (node.at - to), to};
}

void reverse(Path& path) {
    std::ranges::reverse(path.nodes);
    for (PathNode& node : path.nodes) std::swap(node.in, node.out);
}

Position constrained(Position from, Position place) {
    constexpr float eighth = std::numbers::pi_v<float> / 4;
    const Position off = place - from;
    const float angle = std::round(std::atan2(off.y, off.x) / eighth) * eighth;
    const Position way{std::round(std::cos(angle)), std::round(std::sin(angle))};
    return from + way * (dot(off, way) / dot(way, way));
}

} // namespace flyaway
