#include "selection/superpixels.hpp"

#include <cmath>

namespace flyaway {
namespace {

using Lab = std::array<float, 3>;
using Patch = Superpixels::Patch;

std::vector<Lab> toLab(const Picture& photo) {
    constexpr int steps = 4096;
    std::array<float, 256> light{};
    std::vector<float> root(steps + 1);
    for (size_t i = 0; i < light.size(); ++i) light[i] = std::pow(static_cast<float>(i) / 255, 2.2F) * steps;
    for (size_t i = 0; i < root.size(); ++i) {
        const float value = static_cast<float>(i) / steps;
        root[i] = value > 0.008856F ? std::cbrt(value) : 7.787F * value + 0.1379F;
    }
    const auto samples = photo.samples<const uint8_t>();
    std::vector<Lab> lab(photo.size().area());
    for (size_t i = 0; i < lab.size(); ++i) {
        const auto mixed = [&](float r, float g, float b) {
            return root[static_cast<size_t>(r * light[samples[3 * i]] + g * light[samples[3 * i + 1]] +
                                            b * light[samples[3 * i + 2]])];
        };
        const float y = mixed(0.2126F, 0.7152F, 0.0722F);
        lab[i] = {116 * y - 16, 500 * (mixed(0.4339F, 0.3762F, 0.1899F) - y),
                  200 * (y - mixed(0.0177F, 0.1095F, 0.8728F))};
    }
    return lab;
}

float squaredDistance(const Lab& a, const Lab& b) {
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}

void average(const std::vector<Lab>& lab, Size size, Superpixels& result) {
    std::vector<Patch> sums(result.patches.size());
    size_t i = 0;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x, ++i) {
            Patch& sum = sums[result.patchOf[i]];
            for (size_t c = 0; c < 3; ++c) sum.colour[c] += lab[i][c];
            sum.centre = {sum.centre.x + static_cast<float>(x), sum.centre.y + static_cast<float>(y)};
            ++sum.area;
        }
    }
    for (size_t k = 0; k < sums.size(); ++k) {
        const auto& [colour, centre, texture, area, border] = sums[k];
        result.patches[k].area = area;
        if (area == 0) continue;
        result.patches[k].colour = {colour[0] / area, colour[1] / area, colour[2] / area};
        result.patches[k].centre = {centre.x / area, centre.y / area};
    }
}

/// Each pixel joins the most alike of the patches that started in the four cells around it.
void assign(const std::vector<Lab>& lab, Size size, int side, Superpixels& result) {
    constexpr float compactness = 10;
    const float nearness = compactness * compactness / static_cast<float>(side * side);
    const Size cells{divideUp(size.width, side), divideUp(size.height, side)};
    for (int row = -1; row < cells.height; ++row) {
        for (int column = -1; column < cells.width; ++column) {
            std::array<int, 4> numbers{};
            std::array<Patch, 4> near;
            for (int k = 0; k < 4; ++k) {
                numbers[k] = std::clamp(row + k / 2, 0, cells.height - 1) * cells.width +
                             std::clamp(column + k % 2, 0, cells.width - 1);
                near[k] = result.patches[numbers[k]];
            }
            const Rect between =
                Rect::at({column * side + side / 2, row * side + side / 2}, {side, side}).clipped(Rect::of(size));
            for (int y = between.top; y < between.bottom; ++y) {
                for (int x = between.left; x < between.right; ++x) {
                    const size_t i = static_cast<size_t>(y) * size.width + x;
                    std::array<float, 4> costs{};
                    for (size_t k = 0; k < 4; ++k) {
                        const Position away{near[k].centre.x - static_cast<float>(x),
                                            near[k].centre.y - static_cast<float>(y)};
                        costs[k] =
                            squaredDistance(lab[i], near[k].colour) + nearness * (away.x * away.x + away.y * away.y);
                    }
                    result.patchOf[i] = numbers[std::ranges::min_element(costs) - costs.begin()];
                }
            }
        }
    }
}

void link(const std::vector<Lab>& lab, Size size, Superpixels& result) {
    std::vector<std::vector<Superpixels::Link>> linksOf(result.patches.size());
    const auto compare = [&](size_t i, size_t j) {
        const auto [from, to] = std::minmax(result.patchOf[i], result.patchOf[j]);
        if (from == to) {
            result.patches[from].texture += std::abs(lab[i][0] - lab[j][0]) / result.patches[from].area;
            return;
        }
        auto found = std::ranges::find(linksOf[from], to, &Superpixels::Link::to);
        if (found == linksOf[from].end()) found = linksOf[from].insert(found, {from, to});
        ++found->length;
        found->step += std::sqrt(squaredDistance(lab[i], lab[j]));
    };
    size_t i = 0;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x, ++i) {
            if (x > 0) compare(i, i - 1);
            if (y > 0) compare(i, i - size.width);
            if (!Rect::of(size).grown(-1).contains({x, y})) ++result.patches[result.patchOf[i]].border;
        }
    }
    for (const auto& links : linksOf) {
        for (const auto& [from, to, length, step] : links) result.links.push_back({from, to, length, step / length});
    }
}

} // namespace

Superpixels findSuperpixels(const Picture& photo, int side) {
    const Size size = photo.size();
    const auto lab = toLab(photo);
    const int columns = divideUp(size.width, side);
    Superpixels result;
    result.patches.resize(Size{columns, divideUp(size.height, side)}.area());
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) result.patchOf.push_back(y / side * columns + x / side);
    }
    average(lab, size, result);
    for (int round = 0; round < 4; ++round) {
        assign(lab, size, side, result);
        average(lab, size, result);
    }
    link(lab, size, result);
    return result;
}

} // namespace flyaway
