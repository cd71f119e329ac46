#include "editing/snapping.hpp"

namespace flyaway {
namespace {

/// A smaller step of colour is taken for noise.
constexpr float faintest = 0.05F;

using Rgb = std::array<float, 3>;

Rgb colourOf(const Picture& photo, Point pixel) {
    pixel = {std::clamp(pixel.x, 0, photo.size().width - 1), std::clamp(pixel.y, 0, photo.size().height - 1)};
    Rgb colour{};
    for (int c = 0; c < 3; ++c) {
        const float value = photo.value(pixel, c % photo.format().colourChannels());
        colour[c] = std::isfinite(value) ? std::clamp(value, 0.F, 1.F) : 0;
    }
    return colour;
}

Rgb colourAt(const Picture& photo, Position place) {
    const Position corner = place - Position{0.5F, 0.5F};
    const Point first = pixelAt(corner);
    const Position rest = corner - Position{static_cast<float>(first.x), static_cast<float>(first.y)};
    Rgb sum{};
    for (int tap = 0; tap < 4; ++tap) {
        const Rgb colour = colourOf(photo, {first.x + tap % 2, first.y + tap / 2});
        const float weight = (tap % 2 != 0 ? rest.x : 1 - rest.x) * (tap / 2 != 0 ? rest.y : 1 - rest.y);
        for (int c = 0; c < 3; ++c) sum[c] += weight * colour[c];
    }
    return sum;
}

/// How much the colour changes from `half` before a place to `half` after it.
float stepAcross(const Picture& photo, Position place, Position half) {
    const bool fine = dot(half, half) < 9;
    const Rgb a = fine ? colourAt(photo, place - half) : colourOf(photo, pixelAt(place - half));
    const Rgb b = fine ? colourAt(photo, place + half) : colourOf(photo, pixelAt(place + half));
    return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) / std::sqrt(3.F);
}

/// The middle of the steepest part of the colours along a way through a place.
Position middleOfStep(const Picture& photo, Position place, Position way, float reach) {
    std::vector<float> steps;
    for (int i = 0; static_cast<float>(i) <= 8 * reach; ++i) {
        float sum = 0;
        for (const float aside : {-1.F, 0.F, 1.F})
            sum += stepAcross(photo, place + way * (static_cast<float>(i) / 4 - reach) + rightOf(way) * aside, way);
        steps.push_back(sum);
    }
    const auto peak = std::ranges::max_element(steps);
    const auto low = [&](float step) { return step <= *peak / 2; };
    const auto end = std::find_if(peak, steps.end(), low);
    float sum = 0;
    float total = 0;
    for (auto step = std::find_if(std::reverse_iterator(peak), steps.rend(), low).base(); step < end; ++step) {
        sum += (*step - *peak / 2) * static_cast<float>(step - steps.begin());
        total += *step - *peak / 2;
    }
    return total > 0 ? place + way * (sum / total / 4 - reach) : place;
}

/// The mean step across a curve. The root keeps one bright spot from outweighing a faint edge all along.
float fitOf(const Picture& photo, const Curve& curve, float width) {
    constexpr int samples = 20;
    float sum = 0;
    Position last = placeOn(curve, 0.5F / (samples + 1));
    for (int i = 1; i <= samples; ++i) {
        const Position next = placeOn(curve, (static_cast<float>(i) + 0.5F) / (samples + 1));
        sum += std::sqrt(stepAcross(photo, (last + next) * 0.5F, normalised(rightOf(next - last)) * width));
        last = next;
    }
    return sum / samples;
}

} // namespace

Position snapToEdge(const Picture& photo, Position place, float radius) {
    constexpr int spokes = 16;
    const float step = std::max(radius / 10, 1.F);
    Position best = place;
    Position across;
    float bestScore = 0;
    for (int spoke = 0; spoke < spokes; ++spoke) {
        const float angle = 6.2831853F * static_cast<float>(spoke) / spokes;
        const Position way{std::cos(angle), std::sin(angle)};
        for (int i = 0; static_cast<float>(i) * step <= radius; ++i) {
            const Position at = place + way * (static_cast<float>(i) * step);
            // An edge goes on to both sides, which a speck does not.
            float strength = 0;
            for (const float aside : {-2.F, 0.F, 2.F})
                strength += stepAcross(photo, at + rightOf(way) * (aside * step), way * (1.5F * step)) / 3;
            const float score = strength * (1 - 0.6F * static_cast<float>(i) * step / radius);
            if (strength < faintest || score <= bestScore) continue;
            bestScore = score;
            best = at;
            across = way;
        }
    }
    return bestScore > 0 ? middleOfStep(photo, best, across, 2 * step + 2) : place;
}

Curve curveAlongEdge(const Picture& photo, Position from, Position to) {
    const Position way = to - from;
    const float length = lengthOf(way);
    const Curve straight{from, from, to, to};
    if (length < 8) return straight;
    // Each handle stands a third of the way along, and is searched for sideways, from coarse to fine.
    const Position side = normalised(rightOf(way));
    const auto curveOf = [&](Position offsets) {
        return Curve{from, from + way * (1.F / 3) + side * offsets.x, to - way * (1.F / 3) + side * offsets.y, to};
    };
    Position best;
    float width = 1;
    int range = 10;
    for (int level = 0; level == 0 || std::ldexp(length / 28, -level) > 0.2F; ++level, range = 2) {
        const float step = std::ldexp(length / 28, -level);
        width = std::max(step * 0.75F, 1.F);
        const Position middle = best;
        float bestFit = 0;
        for (int i = -range; i <= range; ++i) {
            for (int j = -range; j <= range; ++j) {
                const Position offsets = middle + Position{static_cast<float>(i), static_cast<float>(j)} * step;
                const float fit = fitOf(photo, curveOf(offsets), width) * (1 - 0.3F * lengthOf(offsets) / length);
                if (fit > bestFit) std::tie(best, bestFit) = std::pair(offsets, fit);
            }
        }
    }
    const float fit = fitOf(photo, curveOf(best), width);
    return fit * fit > faintest && fit > 1.05F * fitOf(photo, curveOf({}), width) ? curveOf(best) : straight;
}

} // namespace flyaway
