#include "io/mask_reader.hpp"

#include <charconv>
#include <map>
#include <utility>

#include "io/mask_levels.hpp"

namespace flyaway {
namespace {

/// Classes meet in steps, while the greys of a soft mask lie along its outline and are rare.
bool holdsClasses(const GuidePixels& pixels, const StoredValues& stored) {
    const auto& values = stored.values();
    if (values.size() < 3) return false;
    struct Use {
        size_t all = 0;
        size_t flat = 0;
    };
    std::map<int, Use> uses;
    Use between;
    const auto width = static_cast<size_t>(pixels.size().width);
    for (size_t i = 0; i < pixels.count(); i += pixels.stride()) {
        const int value = stored.at(i);
        const size_t flat = i >= width && value == stored.at(i - 1) && value == stored.at(i - width) ? 1 : 0;
        Use& use = uses[value];
        use = {use.all + 1, use.flat + flat};
        if (value != *values.begin() && value != *values.rbegin()) between = {between.all + 1, between.flat + flat};
    }
    if (10 * between.flat <= 7 * between.all && *values.rbegin() >= 64) return false;

    // A faint mask that is soft or lossy has two levels among many stray values.
    const int near = (*values.rbegin() - *values.begin()) / 16;
    int levels = 0;
    int strays = 0;
    int last = -near - 1;
    for (const auto& [value, use] : uses) {
        if (2 * use.flat <= use.all) {
            ++strays;
        } else if (value - std::exchange(last, value) > near) {
            ++levels;
        }
    }
    return levels > 2 || strays < 6;
}

/// The colour of a class, by its index in the palette or as #rrggbb.
std::optional<Colour> colourNamed(const std::string& value, std::span<const Colour> palette) {
    size_t index = 0;
    const char* end = value.data() + value.size();
    const auto [reached, failure] = std::from_chars(value.data(), end, index);
    if (reached == end && failure == std::errc() && index < palette.size()) return palette[index];
    return parseColour(value);
}

WritablePicture maskOfClass(const GuidePixels& pixels, const StoredValues& stored, const std::string& value,
                            std::span<const Colour> palette) {
    const auto& values = stored.values();
    const auto colour = colourNamed(value, palette);
    // Saved lossily, two colours are only near what they were.
    if (const auto two = colour && values.size() != 2 ? twoColoursOf(pixels) : std::nullopt; two && palette.empty()) {
        const auto [first, second] = *two;
        if (difference(*colour, first) <= 8) return maskBetween(pixels, second, first);
        if (difference(*colour, second) <= 8) return maskBetween(pixels, first, second);
    }
    const auto found = std::ranges::find(values, value, [&](int each) { return stored.name(each); });
    if (found != values.end()) return pixels.map([&](size_t i) { return stored.at(i) == *found ? 255 : 0; });
    if (colour) {
        WritablePicture mask = pixels.map([&](size_t i) { return pixels.colour(i) == *colour ? 255 : 0; });
        if (std::ranges::max(mask.samples<uint8_t>()) > 0) return mask;
    }
    throw Error(
        "the mask has no class " + value +
        (values.empty() ? ": it has too many values to be one of classes" : ". Its values are " + stored.names()));
}

WritablePicture stretched(WritablePicture mask) {
    stretchLevels(mask);
    return mask;
}

WritablePicture maskOfSubject(const GuidePixels& pixels, const StoredValues& stored, std::span<const Colour> palette) {
    const auto& values = stored.values();
    // A whole layer at one opacity says nothing by it.
    if (pixels.hasTransparency() && pixels.share([&](size_t i) { return pixels.alpha(i) != pixels.alpha(0); }) > 0)
        return stretched(pixels.map([&](size_t i) { return pixels.alpha(i); }));

    const double coloured = pixels.share([&](size_t i) { return pixels.chroma(i) > 24; });
    const auto two = coloured > 0 ? twoColoursOf(pixels) : std::nullopt;
    const bool classes = holdsClasses(pixels, stored);
    // A class of a few pixels is still a class, where nothing was lost in saving.
    if (two && !(classes && values.size() < 9)) return maskOfColours(pixels, *two, palette);
    if (classes) {
        std::vector<std::string> names;
        std::ranges::transform(values, std::back_inserter(names), [&](int each) { return stored.name(each); });
        throw Ambiguity("the mask has several classes (" + stored.names() + "). Say which is the subject",
                        Remedy::NameClass, names);
    }
    if (values.size() == 2)
        return pixels.map([&, lower = *values.begin()](size_t i) { return stored.at(i) == lower ? 0 : 255; });
    if (coloured > 0.05 || looksLikeAPhoto(histogramOf(pixels, [&](size_t i) { return pixels.grey(i); })))
        refusePhoto("A mask is white on the subject and black around it");
    return stretched(pixels.map([&](size_t i) { return pixels.grey(i); }));
}

} // namespace

Picture interpretMask(const Picture& file, const std::string& value, bool invert, std::span<const Colour> palette) {
    const GuidePixels pixels(file);
    const StoredValues stored(file, 200);
    WritablePicture mask =
        value.empty() ? maskOfSubject(pixels, stored, palette) : maskOfClass(pixels, stored, value, palette);
    const auto samples = mask.samples<uint8_t>();
    if (invert) std::ranges::transform(samples, samples.begin(), [](int sample) { return 255 - sample; });
    const auto isMarked = [](uint8_t sample) { return sample >= 128; };
    if (std::ranges::none_of(samples, isMarked)) throw Error("the mask is empty: it marks no foreground");
    if (std::ranges::all_of(samples, isMarked)) throw Error("the mask covers the whole photo: it marks no background");
    return mask;
}

Picture interpretMatte(const Picture& file) {
    const Format& format = file.format();
    if (format.channels == 1) return file;
    const GuidePixels pixels(file);
    const bool fromAlpha = pixels.hasTransparency();
    if (!fromAlpha && pixels.share([&](size_t i) { return pixels.chroma(i) > 24; }) > 0.01)
        refusePhoto("A matte is grey, or the alpha of a cut-out");
    const auto sampleBytes = static_cast<size_t>(format.depth);
    const size_t offset = fromAlpha ? format.pixelBytes() - sampleBytes : 0;
    WritablePicture matte(format.withChannels(1));
    const std::byte* from = file.samples<std::byte>().data() + offset;
    std::byte* to = matte.samples<std::byte>().data();
    for (size_t i = 0; i < pixels.count(); ++i)
        std::copy_n(from + i * format.pixelBytes(), sampleBytes, to + i * sampleBytes);
    return matte;
}

} // namespace flyaway
