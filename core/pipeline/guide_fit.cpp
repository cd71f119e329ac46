#include "pipeline/guide_fit.hpp"

#include <array>
#include <cmath>

#include "flyaway/error.hpp"
#include "flyaway/labels.hpp"

namespace flyaway {
namespace {

using Content = GuideForm::Content;

Label sideOf(const Picture& guide, Content kind, Point place) {
    if (kind != Content::Coverage) return guide.row<Label>(place.y)[place.x];
    return guide.value(place) > 0.5F ? Label::Foreground : Label::Background;
}

/// How well a guide fits a photo: the colours of its two sides differ, and the photo has edges where they meet.
/// It lies over `placed` of the photo, which is looked at in about `steps` places along.
double fitOf(const Picture& guide, Content kind, const Picture& photo, Rect placed, int steps) {
    const Size size = photo.size();
    const int step = std::max(size.longSide() / steps, 1);
    const auto sideAt = [&](int x, int y) {
        const auto along = [](int64_t offset, int span, int length) {
            return std::clamp(static_cast<int>(offset * length / span), 0, length - 1);
        };
        return sideOf(guide, kind,
                      {along(x - placed.left, placed.width(), guide.size().width),
                       along(y - placed.top, placed.height(), guide.size().height)});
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
            const bool meets = kind != Content::Strokes &&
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

bool mayBeSqueezed(Content kind, Size guide) {
    return kind == Content::Coverage && guide.width == guide.height && guide.width >= 32;
}

bool fitsStretched(Content kind, const Picture& guide, const Picture& photo) {
    const Size size = photo.size();
    const Rect whole = Rect::of(size);
    // A model's outline is rough, so the look is coarse.
    const auto fit = [&](Rect placed) { return fitOf(guide, kind, photo, placed, 128); };
    const double stretched = fit(whole);
    const int across = divideUp(size.width, 16);
    const int down = divideUp(size.height, 16);
    for (const Point shift : {Point{across, 0}, {-across, 0}, {0, down}, {0, -down}}) {
        if (stretched < 1.2 * fit(whole.moved(shift.x, shift.y))) return false;
    }
    const auto centred = [&](int side) {
        return Rect::at({(size.width - side) / 2, (size.height - side) / 2}, {side, side});
    };
    const int longer = size.longSide();
    const int shorter = std::min(size.width, size.height);
    // For a photo that is all but square, these are the same reading.
    if (50 * (longer - shorter) < longer) return true;
    return std::ranges::all_of(std::array{centred(longer), Rect::of({longer, longer}), centred(shorter)},
                               [&](Rect placed) { return fit(placed) < stretched; });
}

bool marksOnlyTransparency(Content kind, const Picture& guide, const Picture& photo) {
    if (!photo.format().hasAlpha()) return false;
    const int step = std::max(photo.size().longSide() / 400, 1);
    size_t marked = 0;
    size_t visible = 0;
    size_t hidden = 0;
    for (int y = 0; y < photo.size().height; y += step) {
        for (int x = 0; x < photo.size().width; x += step) {
            if (sideOf(guide, kind, {x, y}) != Label::Foreground) continue;
            ++marked;
            const float alpha = photo.value({x, y}, photo.format().channels - 1);
            visible += alpha > 0.9F ? 1 : 0;
            hidden += alpha < 0.02F ? 1 : 0;
        }
    }
    // The soft rim of a painted hole is neither.
    return visible == 0 && 2 * hidden > marked;
}

bool followsStoredPixels(Content kind, const Picture& asIs, const Picture& turned, const Picture& photo) {
    const Size size = photo.size();
    const bool eitherWay =
        mayBeSqueezed(kind, asIs.size()) || (sameShape(asIs.size(), size) && sameShape(turned.size(), size));
    if (!eitherWay) return sameShape(turned.size(), size);
    if (nearlyEqual(asIs, turned)) return false;
    const double ratio =
        fitOf(turned, kind, photo, Rect::of(size), 400) / fitOf(asIs, kind, photo, Rect::of(size), 400);
    constexpr double clearly = 1.2;
    if (ratio > clearly || ratio < 1 / clearly) return ratio > 1;
    throw Ambiguity(
        "the photo has an orientation tag, and this file fits it about as well upright as it is stored. "
        "Say which it follows",
        Remedy::NameOrientation, {"upright", "stored"});
}

} // namespace flyaway
