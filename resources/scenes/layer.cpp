#include "scenes/layer.hpp"

namespace flyaway::scenes {
namespace {

Rect around(Position a, Position b, float reach) {
    return {static_cast<int>(std::floor(std::min(a.x, b.x) - reach)),
            static_cast<int>(std::floor(std::min(a.y, b.y) - reach)),
            static_cast<int>(std::ceil(std::max(a.x, b.x) + reach)),
            static_cast<int>(std::ceil(std::max(a.y, b.y) + reach))};
}

void addOctave(Random& random, Field& field, float cell, float strength) {
    const auto cellsAlong = [&](int pixels) { return static_cast<int>(static_cast<float>(pixels) / cell) + 3; };
    Field lattice({cellsAlong(field.size.width), cellsAlong(field.size.height)});
    for (float& value : lattice.values) value = random.normal(strength);
    const auto locate = [&](int pixel, float phase) {
        const float place = static_cast<float>(pixel) / cell + phase;
        const int index = static_cast<int>(place);
        const float t = place - static_cast<float>(index);
        return std::pair(index, t * t * (3 - 2 * t));
    };
    const Position phase{random.uniform(), random.uniform()};
    Field rows({field.size.width, lattice.size.height});
    rows.forEach([&](float& value, int x, int y) {
        const auto [i, t] = locate(x, phase.x);
        value = mix(lattice(i, y), lattice(i + 1, y), t);
    });
    for (int y = 0; y < field.size.height; ++y) {
        const auto [j, t] = locate(y, phase.y);
        for (int x = 0; x < field.size.width; ++x) field(x, y) += mix(rows(x, j), rows(x, j + 1), t);
    }
}

} // namespace

Position randomPosition(Random& random, Size size) {
    return {random.uniform(0, static_cast<float>(size.width)), random.uniform(0, static_cast<float>(size.height))};
}

Field noise(Random& random, Size size, float coarsest, float finest, float roughness) {
    const int octaves = std::max(1, static_cast<int>(std::log2(coarsest / finest)) + 1);
    float energy = 0;
    for (int i = 0; i < octaves; ++i) energy += std::pow(roughness, 2.F * static_cast<float>(i));
    Field field(size);
    float strength = 1.3F / std::sqrt(energy);
    for (int i = 0; i < octaves; ++i, strength *= roughness)
        addOctave(random, field, std::ldexp(coarsest, -i), strength);
    return field;
}

template <class Value>
Raster<Value> blurred(const Raster<Value>& raster, float sigma) {
    if (sigma < 0.25F) return raster;
    const int radius = static_cast<int>(std::ceil(2.6F * sigma));
    std::vector<float> taps;
    float total = 0;
    for (int i = -radius; i <= radius; ++i)
        total += taps.emplace_back(std::exp(static_cast<float>(-i * i) / (2 * sigma * sigma)));
    const auto [width, height] = raster.size;
    Raster<Value> result(raster.size);
    std::vector<Value> row(width + 2 * radius);
    for (int y = 0; y < height; ++y) {
        std::ranges::fill(row, Value{});
        for (int i = 0; i <= 2 * radius; ++i) {
            const Value* from = &raster(0, std::clamp(y + i - radius, 0, height - 1));
            const float tap = taps[i] / total;
            for (int x = 0; x < width; ++x) row[x + radius] = row[x + radius] + from[x] * tap;
        }
        std::fill_n(row.begin(), radius, row[radius]);
        std::fill_n(row.rbegin(), radius, row[radius + width - 1]);
        Value* to = &result(0, y);
        for (int i = 0; i <= 2 * radius; ++i) {
            const float tap = taps[i] / total;
            for (int x = 0; x < width; ++x) to[x] = to[x] + row[x + i] * tap;
        }
    }
    return result;
}

template Layer blurred(const Layer&, float);
template Field blurred(const Field&, float);

void drawStroke(Layer& layer, std::span<const Knot> knots, float roundness) {
    // Neighbouring segments share the line that parts them, so that no pixel is covered twice or left out.
    const auto tangent = [&](size_t i) {
        const Position from = knots[i > 0 ? i - 1 : i].at;
        const Position to = knots[std::min(i + 1, knots.size() - 1)].at;
        return Position{to.x - from.x, to.y - from.y};
    };
    for (size_t i = 0; i + 1 < knots.size(); ++i) {
        const Knot& a = knots[i];
        const Knot& b = knots[i + 1];
        const float length = std::max(std::hypot(b.at.x - a.at.x, b.at.y - a.at.y), 1e-4F);
        const Position along{(b.at.x - a.at.x) / length, (b.at.y - a.at.y) / length};
        const Position start = tangent(i);
        const Position end = tangent(i + 1);
        layer.forEach(around(a.at, b.at, std::max(a.width, b.width) / 2 + 0.5F), [&](Rgba& pixel, int x, int y) {
            const Position p{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
            const Position fromA{p.x - a.at.x, p.y - a.at.y};
            if (fromA.x * start.x + fromA.y * start.y < 0 || (p.x - b.at.x) * end.x + (p.y - b.at.y) * end.y >= 0)
                return;
            const float t = saturate((fromA.x * along.x + fromA.y * along.y) / length);
            const float side = fromA.x * along.y - fromA.y * along.x;
            const float half = mix(a.width, b.width, t) / 2;
            const float cover = std::min(side + 0.5F, half) - std::max(side - 0.5F, -half);
            if (cover <= 0) return;
            const float across = std::clamp(side / (half + 0.5F) + 0.3F, -1.F, 1.F);
            pixel = (mix(a.colour, b.colour, t).lit(1 - roundness * across * across) * cover).over(pixel);
        });
    }
}

void drawPatch(Layer& layer, Position centre, Position radii, float angle, bool rectangle, Rgba colour, float slope) {
    const float cosine = std::cos(angle);
    const float sine = std::sin(angle);
    layer.forEach(around(centre, centre, std::hypot(radii.x, radii.y) + 1), [&](Rgba& pixel, int x, int y) {
        const float dx = static_cast<float>(x) + 0.5F - centre.x;
        const float dy = static_cast<float>(y) + 0.5F - centre.y;
        const float u = (dx * cosine + dy * sine) / radii.x;
        const float v = (dy * cosine - dx * sine) / radii.y;
        float inside = std::min((1 - std::abs(u)) * radii.x, (1 - std::abs(v)) * radii.y);
        if (inside < -0.5F) return;
        if (!rectangle) {
            const float radius = std::sqrt(u * u + v * v) + 1e-6F;
            const float gradient = std::sqrt(u * u / (radii.x * radii.x) + v * v / (radii.y * radii.y)) + 1e-6F;
            inside = (1 - radius) * radius / gradient;
        }
        pixel = (colour.lit(std::max(1 + slope * u, 0.05F)) * saturate(inside + 0.5F)).over(pixel);
    });
}

} // namespace flyaway::scenes
