#include "pipeline/guide_fit.hpp"

#include <array>
#include <cmath>

#include "base/error.hpp"
#include "base/labels.hpp"

namespace flyaway {
namespace {

/// How well a guide fits a photo: the colours of its two sides differ, and the photo has edges where they meet.
double fitOf(const Picture& guide, Source kind, const Picture& photo) {
    const Size size = photo.size();
    const int step = std::max(size.longSide() / 400, 1);
    const auto sideAt = [&](int x, int y) {
        const Point place{static_cast<int>(int64_t{x} * guide.size().width / size.width),
                          static_cast<int>(int64_t{y} * guide.size().height / size.height)};
        if (kind == Source::Trimap || kind == Source::Strokes) return guide.row<Label>(place.y)[place.x];
        return guide.value(place) > 0.5F ? Label::Foreground : Label::Background;
    };
    const int colours = photo.format().colourChannels();
    std::array<std::array<double, 512>, 4> counts{};
    std::array<double, 4> totals{};
    std::array<double, 2> edges{};
    std::array<double, 2> pixels{};
    for (int y = 0; y + step < size.height; y += step) {
        for (int x = 0; x + step < size.width; x += step) {
            const Label side = sideAt(x, y);
            int bin = 0;
            double edge = 0;
            for (int c = 0; c < colours; ++c) {
                const float value = photo.value({x, y}, c);
                const int levels = colours == 1 ? 32 : 8;
                bin = bin * levels +
                      (value > 0 ? static_cast<int>(std::min(value, 0.999F) * static_cast<float>(levels)) : 0);
                edge +=
                    std::abs(photo.value({x + step, y}, c) - value) + std::abs(photo.value({x, y + step}, c) - value);
            }
            ++counts[static_cast<size_t>(side)][bin];
            ++totals[static_cast<size_t>(side)];
            const bool meets = kind != Source::Strokes &&
                               (side == Label::Unknown || side != sideAt(x + step, y) || side != sideAt(x, y + step));
            edges[meets ? 1 : 0] += edge;
            ++pixels[meets ? 1 : 0];
        }
    }
    double overlap = 0.03;
    for (size_t bin = 0; bin < counts[0].size(); ++bin) {
        overlap += std::min(counts[1][bin] / (totals[1] + 1), counts[2][bin] / (totals[2] + 1));
    }
    return (edges[1] / (pixels[1] + 1) + 0.01) / (edges[0] / (pixels[0] + 1) + 0.01) / overlap;
}

bool nearlyEqual(const Picture& a, const Picture& b) {
    if (a.size() != b.size()) return false;
    const auto first = a.samples<uint8_t>();
    const auto second = b.samples<uint8_t>();
    size_t different = 0;
    for (size_t i = 0; i < first.size(); ++i) different += first[i] != second[i] ? 1 : 0;
    return different * 2000 <= first.size();
}

} // namespace

bool sameShape(Size a, Size b) {
    const int64_t skew = std::abs(int64_t{a.width} * b.height - int64_t{a.height} * b.width);
    return a == b || (skew <= std::max(a.longSide(), b.longSide()) && std::min(a.longSide(), b.longSide()) >= 8);
}

bool followsStoredPixels(Source kind, const Picture& asIs, const Picture& turned, const Picture& photo) {
    const Size size = photo.size();
    if (!sameShape(asIs.size(), size) || !sameShape(turned.size(), size)) return sameShape(turned.size(), size);
    if (nearlyEqual(asIs, turned)) return false;
    const double ratio = fitOf(turned, kind, photo) / fitOf(asIs, kind, photo);
    constexpr double clearly = 1.2;
    if (ratio > clearly || ratio < 1 / clearly) return ratio > 1;
    throw Ambiguity(
        "the photo has an orientation tag, and this file fits it about as well upright as it is stored. "
        "Say which it follows with --guide-orientation upright or stored",
        {"upright", "stored"});
}

} // namespace flyaway
