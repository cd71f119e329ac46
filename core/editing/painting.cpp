#include "editing/painting.hpp"

#include <array>
#include <cmath>
#include <cstring>

#include "imaging/regions.hpp"

namespace flyaway {
namespace {

int toPixel(float place) {
    return static_cast<int>(std::floor(std::clamp(place, -1e6F, 1e6F)));
}

constexpr float halfDiagonal = 0.71F;

float reachOf(Dab from, Dab to) {
    return std::max({from.radius, to.radius, halfDiagonal});
}

Rect boundsOf(Size size, Dab from, Dab to) {
    const float reach = reachOf(from, to);
    return Rect{toPixel(std::min(from.centre.x, to.centre.x) - reach),
                toPixel(std::min(from.centre.y, to.centre.y) - reach),
                toPixel(std::max(from.centre.x, to.centre.x) + reach) + 1,
                toPixel(std::max(from.centre.y, to.centre.y) + reach) + 1}
        .clipped(Rect::of(size));
}

/// Calls visit(x, y, distance) for the pixels under the brush, with the squared distance from its middle in radii.
template <class Visit>
Rect forEachUnderBrush(Size size, Dab from, Dab to, const Visit& visit) {
    const float reach = reachOf(from, to);
    const Position way{to.centre.x - from.centre.x, to.centre.y - from.centre.y};
    const float inverseLength = 1 / std::max(way.x * way.x + way.y * way.y, 1e-6F);
    const Rect bounds = boundsOf(size, from, to);
    for (int y = bounds.top; y < bounds.bottom; ++y) {
        const float dy = static_cast<float>(y) + 0.5F - from.centre.y;
        // Only the part of the way that comes within reach of this row matters.
        const auto acrossAt = [&](float down) { return from.centre.x + way.x * std::clamp(down / way.y, 0.F, 1.F); };
        const bool level = std::abs(way.y) < 1;
        const int left =
            level ? bounds.left
                  : std::max(toPixel(std::min(acrossAt(dy - reach), acrossAt(dy + reach)) - reach), bounds.left);
        const int right =
            level ? bounds.right
                  : std::min(toPixel(std::max(acrossAt(dy - reach), acrossAt(dy + reach)) + reach) + 1, bounds.right);
        for (int x = left; x < right; ++x) {
            const float dx = static_cast<float>(x) + 0.5F - from.centre.x;
            const float along = std::clamp((dx * way.x + dy * way.y) * inverseLength, 0.F, 1.F);
            const float radius = std::max(from.radius + (to.radius - from.radius) * along, halfDiagonal);
            const Position off{dx - way.x * along, dy - way.y * along};
            const float squared = off.x * off.x + off.y * off.y;
            if (squared <= radius * radius) visit(x, y, squared / (radius * radius));
        }
    }
    return bounds;
}

/// With room for an antialiased rim.
Dab widened(Dab dab) {
    return {dab.centre, dab.radius + 0.5F};
}

/// The share of the paint that a widened brush gives at a squared distance from its middle, in radii.
class Falloff {
public:
    Falloff(Dab dab, float hardness)
        : hardness_(hardness), slope_(1 / std::max(1 - hardness, 1 / widened(dab).radius)) {}

    float operator()(float squaredDistance) const {
        const float ramp = std::min((1 - std::sqrt(squaredDistance)) * slope_, 1.F);
        return hardness_ < 1 ? ramp * ramp * (3 - 2 * ramp) : ramp;
    }

private:
    float hardness_;
    float slope_;
};

/// Run by run, since most of a row is one.
void fillBlank(std::span<uint8_t> row, uint8_t value) {
    constexpr size_t block = 64;
    constexpr std::array<uint8_t, block> blank{};
    for (size_t x = 0; x < row.size(); x += block) {
        const auto part = row.subspan(x, std::min(block, row.size() - x));
        if (std::memcmp(part.data(), blank.data(), part.size()) == 0) {
            std::ranges::fill(part, value);
        } else {
            std::ranges::replace(part, uint8_t{0}, value);
        }
    }
}

uint8_t toByte(float value) {
    return static_cast<uint8_t>(static_cast<int>(2 * value + 1) / 2);
}

} // namespace

Rect paintLine(WritablePicture& plane, Dab from, Dab to, uint8_t value) {
    uint8_t* pixels = plane.samples<uint8_t>().data();
    const size_t width = plane.size().width;
    return forEachUnderBrush(plane.size(), from, to, [=](int x, int y, float) { pixels[y * width + x] = value; });
}

Rect paintSoftLine(WritablePicture& plane, const Picture& before, Dab from, Dab to, int change) {
    return forEachUnderBrush(plane.size(), from, to, [&](int x, int y, float squaredDistance) {
        const float share = std::min((1 - squaredDistance) * (1 - squaredDistance) * 1.5F, 1.F);
        const auto moved = static_cast<uint8_t>(
            std::clamp(before.row<uint8_t>(y)[x] + static_cast<int>(static_cast<float>(change) * share), 0, 255));
        uint8_t& pixel = plane.row<uint8_t>(y)[x];
        pixel = change > 0 ? std::max(pixel, moved) : std::min(pixel, moved);
    });
}

Rect paintLayer(WritablePicture& layer, const Picture& before, StrokeCover& cover, Dab from, Dab to, Tip tip,
                std::span<const uint8_t> colour) {
    const size_t width = layer.size().width;
    const size_t last = colour.size();
    const Falloff share(to, tip.hardness);
    const uint8_t full = toByte(255 * tip.opacity);
    uint8_t* pixels = layer.samples<uint8_t>().data();
    const uint8_t* oldPixels = before.samples<uint8_t>().data();
    cover.resize(layer.size().height);
    return forEachUnderBrush(layer.size(), widened(from), widened(to), [&](int x, int y, float squaredDistance) {
        if (cover[y].empty()) cover[y].resize(width);
        uint8_t& covered = cover[y][x];
        if (covered == full) return;
        const uint8_t amount = toByte(255 * tip.opacity * share(squaredDistance));
        if (amount <= covered) return;
        covered = amount;
        uint8_t* pixel = pixels + (y * width + x) * (last + 1);
        const uint8_t* old = oldPixels + (y * width + x) * (last + 1);
        const float over = amount;
        const float under = static_cast<float>(old[last]) * (1 - over / 255);
        for (size_t c = 0; c < last; ++c)
            pixel[c] =
                toByte((static_cast<float>(colour[c]) * over + static_cast<float>(old[c]) * under) / (over + under));
        pixel[last] = toByte(over + under);
    });
}

Rect eraseLine(WritablePicture& plane, const Picture& before, Dab from, Dab to, float hardness, uint8_t blank) {
    const size_t width = plane.size().width;
    const size_t channels = plane.format().channels;
    const Falloff share(to, hardness);
    uint8_t* pixels = plane.samples<uint8_t>().data();
    const uint8_t* oldPixels = before.samples<uint8_t>().data();
    return forEachUnderBrush(plane.size(), widened(from), widened(to), [&](int x, int y, float squaredDistance) {
        const size_t last = (y * width + x + 1) * channels - 1;
        if (pixels[last] == blank) return;
        const auto left = static_cast<int>(static_cast<float>(oldPixels[last] - blank) * (1 - share(squaredDistance)));
        if (std::abs(left) < std::abs(pixels[last] - blank)) pixels[last] = static_cast<uint8_t>(blank + left);
        if (left == 0) std::fill_n(pixels + last + 1 - channels, channels, blank);
    });
}

bool hasPaint(const Picture& plane, Dab from, Dab to, uint8_t blank) {
    if (!plane) return false;
    const int channels = plane.format().channels;
    const Rect bounds = boundsOf(plane.size(), widened(from), widened(to));
    for (int y = bounds.top; y < bounds.bottom; ++y) {
        const auto row = plane.row<uint8_t>(y).subspan(bounds.left * channels, bounds.width() * channels);
        if (row.front() != blank || std::memcmp(row.data(), row.data() + 1, row.size() - 1) != 0) return true;
    }
    return false;
}

Rect floodFill(WritablePicture& plane, Point start, uint8_t value) {
    if (!Rect::of(plane.size()).contains(start)) return {};
    const Regions areas = findRegions(plane.view(), plane.row<uint8_t>(start.y)[start.x], Connectivity::Four);
    const int area = areas.at(start);
    for (const auto& run : areas.runs) {
        if (run.region == area) std::fill_n(&plane.row<uint8_t>(run.y)[run.left], run.right - run.left, value);
    }
    return areas.regions[area].bounds;
}

Rect fillOutside(WritablePicture& plane, std::span<const Position> outline, uint8_t value) {
    const Size size = plane.size();
    std::vector<std::pair<int, int>> crossings;
    for (int y = 0; y < size.height; ++y) {
        const float middle = static_cast<float>(y) + 0.5F;
        crossings = {{size.width, 0}};
        for (size_t i = 0; i < outline.size(); ++i) {
            const Position a = outline[i];
            const Position b = outline[(i + 1) % outline.size()];
            if ((a.y < middle) == (b.y < middle)) continue;
            crossings.emplace_back(
                std::clamp(toPixel(a.x + (b.x - a.x) * (middle - a.y) / (b.y - a.y) + 0.5F), 0, size.width),
                a.y < b.y ? 1 : -1);
        }
        std::ranges::sort(crossings);
        // By winding, so that a lasso that overshoots its start has no hole there.
        int winding = 0;
        int from = 0;
        for (const auto& [x, turn] : crossings) {
            if (winding == 0) fillBlank(plane.row<uint8_t>(y).subspan(from, x - from), value);
            winding += turn;
            from = x;
        }
    }
    return Rect::of(size);
}

Rect changedBounds(const Picture& a, const Picture& b, Rect within) {
    Rect bounds;
    for (int y = within.top; y < within.bottom; ++y) {
        const auto first = a.row<const uint8_t>(y).subspan(within.left, within.width());
        const auto second = b.row<const uint8_t>(y).subspan(within.left, within.width());
        if (std::memcmp(first.data(), second.data(), first.size()) == 0) continue;
        const auto left = std::ranges::mismatch(first, second).in1 - first.begin();
        const auto right = first.rend() - std::mismatch(first.rbegin(), first.rend(), second.rbegin()).first;
        bounds = bounds.united({within.left + static_cast<int>(left), y, within.left + static_cast<int>(right), y + 1});
    }
    return bounds;
}

} // namespace flyaway
