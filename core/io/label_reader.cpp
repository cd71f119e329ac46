#include "io/label_reader.hpp"

#include "io/guide_pixels.hpp"

namespace flyaway {
namespace {

/// The label of each grey. Where one grey stands for unknown, a blurred or ringing pixel takes the nearest of the
/// three. Where many do, as under a soft brush, only black and white are known.
std::array<Label, 256> greyLabels(const Histogram& counts, Label between) {
    constexpr int nearEnd = 25;
    const auto* peak = std::max_element(counts.begin() + nearEnd + 1, counts.end() - nearEnd - 1);
    const auto grey = static_cast<int>(peak - counts.begin());
    const bool oneGrey =
        countBetween(counts, grey - 10, grey + 10) * 2 > countBetween(counts, nearEnd + 1, 254 - nearEnd);
    const int black = oneGrey ? grey / 2 : nearEnd;
    const int white = oneGrey ? (grey + 256) / 2 : 255 - nearEnd;
    std::array<Label, 256> labels{};
    for (int value = 0; value < 256; ++value) {
        labels[value] = value < black ? Label::Background : value > white ? Label::Foreground : between;
    }
    return labels;
}

/// Reads the colours of the opaque pixels. Returns nothing if they are not those of labels.
Picture labelsFromColours(const GuidePixels& pixels, Label between) {
    const auto opaque = [&](size_t i) { return pixels.alpha(i) >= 128; };
    const double coloured = pixels.share([&](size_t i) { return opaque(i) && pixels.chroma(i) > 24; });
    if (coloured > 0.01 * pixels.share(opaque)) {
        const double pure = pixels.share([&](size_t i) {
            const auto [r, g, b] = pixels.colour(i);
            const int strongest = std::max({r, g, b});
            return opaque(i) && strongest > 100 && r + g + b - strongest < strongest * 2 / 3;
        });
        if (pure < 0.75 * coloured) return {};
        return pixels.map([&](size_t i) {
            const auto [r, g, b] = pixels.colour(i);
            if (!opaque(i) || pixels.chroma(i) < 60 || g >= std::max(r, b)) return between;
            return r > b ? Label::Foreground : Label::Background;
        });
    }
    const Histogram counts = histogramOf(pixels, [&](size_t i) { return opaque(i) ? pixels.grey(i) : -1; });
    if (looksLikeAPhoto(counts)) return {};
    const auto labels = greyLabels(counts, between);
    if (!pixels.hasAlpha()) return pixels.mapGreys(labels);
    return pixels.map([&](size_t i) { return opaque(i) ? labels[pixels.grey(i)] : between; });
}

void refuseClassNumbers(const Picture& file) {
    const StoredValues stored(file, 8);
    const int small = file.format().depth == Depth::U16 ? 255 : 15;
    if (stored.values().size() < 2 || *stored.values().rbegin() > small) return;
    throw Error("it holds only the values " + stored.names() +
                ", and which of them is the foreground is not clear. "
                "Save it with black for background, white for foreground and grey for unknown, or use it as a mask");
}

} // namespace

Picture interpretTrimap(const Picture& file) {
    const GuidePixels pixels(file);
    Picture labels = labelsFromColours(pixels, Label::Unknown);
    if (labels && hasLabel(labels, Label::Foreground) && hasLabel(labels, Label::Background)) return labels;
    if (pixels.hasTransparency()) {
        const auto byAlpha = greyLabels(histogramOf(pixels, [&](size_t i) { return pixels.alpha(i); }), Label::Unknown);
        return pixels.map([&](size_t i) { return byAlpha[pixels.alpha(i)]; });
    }
    if (!labels) refusePhoto("A trimap has white for foreground, black for background and grey for unknown");
    refuseClassNumbers(file);
    return labels;
}

bool isPaintedOver(const Picture& file, const Picture& photo) {
    if (file.size() != photo.size()) return false;
    const GuidePixels painted(file);
    const GuidePixels under(photo);
    // Black and white would also match by chance.
    const auto telling = [&](size_t i) {
        return painted.alpha(i) == 255 && painted.grey(i) > 8 && painted.grey(i) < 247;
    };
    const double alike =
        painted.share([&](size_t i) { return telling(i) && difference(painted.colour(i), under.colour(i)) <= 12; });
    const Histogram greys = histogramOf(painted, [&](size_t i) { return telling(i) ? painted.grey(i) : -1; });
    const bool onOneGrey = std::ranges::max(greys) * 10 > countBetween(greys, 0, 255) * 9;
    return !onOneGrey && alike > 0.8 * painted.share(telling);
}

Picture interpretStrokes(const Picture& file, const Picture& photo) {
    const GuidePixels pixels(file);
    if (isPaintedOver(file, photo)) {
        const GuidePixels under(photo);
        return pixels.map([&](size_t i) {
            const Colour colour = pixels.colour(i);
            const int change = difference(colour, under.colour(i));
            // Lossy saving moves untouched pixels too, but seldom to exactly white or black.
            const auto is = [&](Colour paint) {
                return difference(colour, paint) <= (change > 24 ? 12 : change > 3 ? 0 : -1);
            };
            return is({255, 255, 255}) ? Label::Foreground : is({0, 0, 0}) ? Label::Background : Label::Unpainted;
        });
    }
    Picture labels = labelsFromColours(pixels, Label::Unpainted);
    if (!labels)
        refusePhoto("Strokes are white and black, on grey, on transparency, or on an exact copy of this photo");
    if (!hasLabel(labels, Label::Foreground)) refuseClassNumbers(file);
    return labels;
}

} // namespace flyaway
