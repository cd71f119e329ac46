#include "io/mask_levels.hpp"

#include <map>

namespace flyaway {
namespace {

constexpr int nearBlack = 12;
constexpr int nearWhite = 243;

int medianBetween(const Histogram& counts, int low, int high) {
    const size_t all = countBetween(counts, low, high);
    int value = low;
    while (value < high && 2 * countBetween(counts, low, value) < all) ++value;
    return value;
}

/// The commonest colour among the pixels that pass a test.
template <class Test>
std::optional<Colour> commonestColour(const GuidePixels& pixels, const Test& test) {
    std::map<std::array<uint8_t, 3>, size_t> found;
    for (size_t i = 0; i < pixels.count(); i += pixels.stride()) {
        const auto [r, g, b] = pixels.colour(i);
        if (test(i)) ++found[{r, g, b}];
    }
    if (found.empty()) return std::nullopt;
    const auto [r, g, b] = std::ranges::max_element(found, {}, [](const auto& each) { return each.second; })->first;
    return Colour{r, g, b};
}

/// The share of the picture's border that is nearer to the second colour.
double borderShare(const Picture& mask) {
    const auto [width, height] = mask.size();
    double sum = 0;
    for (int x = 0; x < width; ++x) sum += mask.value({x, 0}) + mask.value({x, height - 1});
    for (int y = 0; y < height; ++y) sum += mask.value({0, y}) + mask.value({width - 1, y});
    return sum / (2.0 * (width + height));
}

} // namespace

void stretchLevels(WritablePicture& mask) {
    const auto samples = mask.samples<uint8_t>();
    const GuidePixels pixels(mask.view());
    const Histogram counts = histogramOf(pixels, [&](size_t i) { return samples[i]; });
    int lowest = 0;
    int highest = 255;
    while (counts[lowest] == 0) ++lowest;
    while (counts[highest] == 0) --highest;
    // Less than this is a model's noise, unless it is all that there is.
    constexpr int leastRange = 16;
    const bool twoValues = std::ranges::count(counts, 0U) == 254;
    if (highest - lowest < leastRange && !twoValues) return;

    const int ground = lowest <= nearBlack && !twoValues ? 0 : medianBetween(counts, lowest, (lowest + highest) / 2);
    const int firstMarked = ground + (highest - ground) / 8 + 1;
    const size_t marked = countBetween(counts, firstMarked, 255);
    int paint = medianBetween(counts, firstMarked, highest);
    // A soft mask has its own say where it reaches white, or has no level that it keeps to.
    const int spread = (paint - ground) / 10;
    const bool keepsToLevel = 3 * countBetween(counts, paint - spread, paint + spread) > marked;
    if (!keepsToLevel || 10 * countBetween(counts, nearWhite, 255) > marked) paint = 255;
    if (ground == 0 && paint == 255) return;
    std::array<uint8_t, 256> stretched{};
    for (int value = 0; value < 256; ++value)
        stretched[value] = std::clamp(((value - ground) * 510 / (paint - ground) + 1) / 2, 0, 255);
    std::ranges::transform(samples, samples.begin(), [&](uint8_t value) { return stretched[value]; });
}

std::optional<std::array<Colour, 2>> twoColoursOf(const GuidePixels& pixels) {
    constexpr int alike = 10;
    constexpr int apart = 24;
    const Colour first = *commonestColour(pixels, [](size_t) { return true; });
    const auto second = commonestColour(pixels, [&](size_t i) { return difference(pixels.colour(i), first) > apart; });
    if (!second) return std::nullopt;
    const auto distance = [&](size_t i) {
        return std::min(difference(pixels.colour(i), first), difference(pixels.colour(i), *second));
    };
    // A third colour would have an inside.
    const size_t down = 2 * static_cast<size_t>(pixels.size().width);
    const auto inThird = [&](size_t i) {
        const auto same = [&](size_t other) { return difference(pixels.colour(i), pixels.colour(other)) <= 1; };
        return distance(i) > apart && i >= down && i + down < pixels.count() && same(i - 2) && same(i + 2) &&
               same(i - down) && same(i + down);
    };
    const double ofSecond = pixels.share([&](size_t i) { return difference(pixels.colour(i), *second) <= alike; });
    const double between = pixels.share([&](size_t i) { return distance(i) > apart; });
    if (pixels.share([&](size_t i) { return distance(i) <= alike; }) < 0.7 || between > ofSecond ||
        pixels.share(inThird) > 0.01 * ofSecond)
        return std::nullopt;
    return std::array{first, *second};
}

WritablePicture maskBetween(const GuidePixels& pixels, Colour background, Colour subject) {
    const auto along = [&](Colour colour) {
        return (colour.red - background.red) * (subject.red - background.red) +
               (colour.green - background.green) * (subject.green - background.green) +
               (colour.blue - background.blue) * (subject.blue - background.blue);
    };
    // The outer eighths are ringing.
    const float scale = 340 / static_cast<float>(along(subject));
    return pixels.map(
        [&](size_t i) { return std::clamp(static_cast<float>(along(pixels.colour(i))) * scale - 42, 0.F, 255.F); });
}

WritablePicture maskOfColours(const GuidePixels& pixels, std::array<Colour, 2> colours,
                              std::span<const Colour> palette) {
    const auto [first, second] = colours;
    const auto isBlack = [](Colour colour) { return difference(colour, {}) <= nearBlack; };
    bool secondIsSubject = false;
    if (isBlack(first) != isBlack(second)) {
        secondIsSubject = isBlack(first);
    } else if (!palette.empty() && (palette.front() == first || palette.front() == second)) {
        secondIsSubject = palette.front() == first;
    } else {
        const double share = borderShare(maskBetween(pixels, first, second));
        if (share > 1.0 / 3 && share < 2.0 / 3) {
            throw Ambiguity("the mask has two colours (" + toString(first) + ", " + toString(second) +
                                "), and either could be the subject. Say which it is",
                            Remedy::NameClass, {toString(first), toString(second)});
        }
        secondIsSubject = share < 0.5;
    }
    return secondIsSubject ? maskBetween(pixels, first, second) : maskBetween(pixels, second, first);
}

} // namespace flyaway
