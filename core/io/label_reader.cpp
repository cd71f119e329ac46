#include "io/label_reader.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <numeric>
#include <set>

#include "base/colour.hpp"
#include "base/error.hpp"

namespace flyaway {
namespace {

using Histogram = std::array<size_t, 256>;

/// A file's pixels at 8 bits, whatever its channels.
class Pixels {
public:
    explicit Pixels(const Picture& file)
        : picture_(file), channels_(file.format().channels), step_(channels_ < 3 ? 0 : 1) {
        if (file.format().depth != Depth::U8) {
            picture_ = Picture(file.format().with(Depth::U8));
            const auto to = picture_.samples<uint8_t>().begin();
            if (file.format().depth == Depth::U16) {
                std::ranges::transform(file.samples<uint16_t>(), to, [](int value) { return (value + 128) / 257; });
            } else {
                std::ranges::transform(file.samples<float>(), to, [](float value) {
                    return value > 0 ? std::lrint(std::min(value, 1.F) * 255) : 0;
                });
            }
        }
        samples_ = picture_.samples<const uint8_t>();
    }

    Size size() const { return picture_.size(); }
    size_t count() const { return size().area(); }
    Colour colour(size_t i) const { return {samples_[i * channels_], grey(i), samples_[i * channels_ + 2 * step_]}; }
    uint8_t grey(size_t i) const { return samples_[i * channels_ + step_]; }
    uint8_t alpha(size_t i) const { return channels_ % 2 == 0 ? samples_[(i + 1) * channels_ - 1] : 255; }

    int chroma(size_t i) const {
        const auto [r, g, b] = colour(i);
        return std::max({r, g, b}) - std::min({r, g, b});
    }

    /// A step through the pixels that sees enough of them, and falls on ever different columns.
    size_t stride() const { return count() > 400'000 ? 37 : 1; }

    template <class Test>
    double share(const Test& test) const {
        size_t found = 0;
        for (size_t i = 0; i < count(); i += stride()) found += test(i) ? 1 : 0;
        return static_cast<double>(found * stride()) / static_cast<double>(count());
    }

    bool hasTransparency() const {
        return channels_ % 2 == 0 && share([&](size_t i) { return alpha(i) < 250; }) > 0;
    }

    template <class Value>
    Picture map(const Value& valueAt) const {
        Picture result(Format{size(), 1, Depth::U8});
        uint8_t* to = result.samples<uint8_t>().data();
        for (size_t i = 0, end = count(); i < end; ++i) to[i] = static_cast<uint8_t>(valueAt(i));
        return result;
    }

private:
    Picture picture_;
    size_t channels_;
    size_t step_;
    std::span<const uint8_t> samples_;
};

/// The distinct stored values of a picture, as numbers or colours, or none if there are more than `most`.
class StoredValues {
public:
    StoredValues(const Picture& file, size_t most) : file_(file), pixels_(file) {
        coloured_ = pixels_.share([&](size_t i) { return pixels_.chroma(i) > 0; }) > 0;
        for (size_t i = 0, end = pixels_.count(); i < end && values_.size() <= most; ++i) {
            if (i == 0 || at(i) != at(i - 1)) values_.insert(at(i));
        }
        if (values_.size() > most) values_.clear();
    }

    int at(size_t i) const {
        if (coloured_) {
            const auto [r, g, b] = pixels_.colour(i);
            return r << 16 | g << 8 | b;
        }
        return file_.format().depth == Depth::U16 ? file_.samples<uint16_t>()[i * file_.format().channels]
                                                  : pixels_.grey(i);
    }

    std::string name(int value) const {
        const auto part = [&](int shift) { return static_cast<uint8_t>(value >> shift); };
        return coloured_ ? toString(Colour{part(16), part(8), part(0)}) : std::to_string(value);
    }

    std::string names() const {
        std::string text;
        for (const int value : values_) text += (text.empty() ? "" : ", ") + name(value);
        return text;
    }

    const std::set<int>& values() const { return values_; }

private:
    const Picture& file_;
    Pixels pixels_;
    bool coloured_ = false;
    std::set<int> values_;
};

size_t total(const Histogram& counts, int low, int high) {
    return std::accumulate(counts.begin() + std::max(low, 0), counts.begin() + std::min(high, 255) + 1, size_t{0});
}

bool looksLikeAPhoto(const Histogram& counts) {
    Histogram peaks{};
    for (int value = 30; value <= 225; ++value) peaks[value] = total(counts, value - 4, value + 4);
    const size_t all = total(counts, 0, 255);
    return all > 1000 && total(counts, 26, 229) - std::ranges::max(peaks) > all * 2 / 5;
}

/// The label of each grey. Where one grey stands for unknown, a blurred or ringing pixel takes the nearest of the
/// three. Where many do, as under a soft brush, only black and white are known.
std::array<Label, 256> greyLabels(const Histogram& counts, Label between) {
    constexpr int nearEnd = 25;
    const auto* peak = std::max_element(counts.begin() + nearEnd + 1, counts.end() - nearEnd - 1);
    const auto grey = static_cast<int>(peak - counts.begin());
    const bool oneGrey = total(counts, grey - 10, grey + 10) * 2 > total(counts, nearEnd + 1, 254 - nearEnd);
    const int black = oneGrey ? grey / 2 : nearEnd;
    const int white = oneGrey ? (grey + 256) / 2 : 255 - nearEnd;
    std::array<Label, 256> labels{};
    for (int value = 0; value < 256; ++value) {
        labels[value] = value < black ? Label::Background : value > white ? Label::Foreground : between;
    }
    return labels;
}

template <class Grey>
Histogram histogramOf(const Pixels& pixels, const Grey& grey) {
    Histogram counts{};
    for (size_t i = 0; i < pixels.count(); i += pixels.stride()) {
        if (const int value = grey(i); value >= 0) ++counts[value];
    }
    return counts;
}

/// Reads the colours of the opaque pixels. Returns nothing if they are not those of labels.
Picture labelsFromColours(const Pixels& pixels, Label between) {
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

[[noreturn]] void refusePhoto(const std::string& expected) {
    throw Error("it looks like a photo, with many colours or greys. " + expected + ". Were the two files swapped?");
}

} // namespace

bool hasLabel(const Picture& labels, Label label) {
    return std::memchr(labels.pixels().get(), static_cast<int>(label), labels.size().area()) != nullptr;
}

Picture interpretTrimap(const Picture& file) {
    const Pixels pixels(file);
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
    const Pixels painted(file);
    const Pixels under(photo);
    // Black and white would also match by chance.
    const auto telling = [&](size_t i) {
        return painted.alpha(i) == 255 && painted.grey(i) > 8 && painted.grey(i) < 247;
    };
    const double alike =
        painted.share([&](size_t i) { return telling(i) && difference(painted.colour(i), under.colour(i)) <= 12; });
    const Histogram greys = histogramOf(painted, [&](size_t i) { return telling(i) ? painted.grey(i) : -1; });
    const bool onOneGrey = std::ranges::max(greys) * 10 > total(greys, 0, 255) * 9;
    return !onOneGrey && alike > 0.8 * painted.share(telling);
}

Picture interpretStrokes(const Picture& file, const Picture& photo) {
    const Pixels pixels(file);
    if (isPaintedOver(file, photo)) {
        const Pixels under(photo);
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

Picture interpretMask(const Picture& file, const std::string& value, bool invert) {
    const Pixels pixels(file);
    const StoredValues stored(file, 200);
    const auto& values = stored.values();
    // Classes meet in steps, while the greys of a soft mask lie along its outline and are rare.
    const auto isClasses = [&] {
        if (values.size() < 3) return false;
        const auto between = [&](size_t i) {
            return stored.at(i) != *values.begin() && stored.at(i) != *values.rbegin();
        };
        const auto inFlat = [&](size_t i) {
            return between(i) && i >= static_cast<size_t>(pixels.size().width) && stored.at(i) == stored.at(i - 1) &&
                   stored.at(i) == stored.at(i - pixels.size().width);
        };
        return pixels.share(inFlat) > 0.7 * pixels.share(between) || *values.rbegin() < 64;
    };
    Picture mask;
    if (!value.empty()) {
        const auto found = std::ranges::find(values, value, [&](int each) { return stored.name(each); });
        if (found == values.end()) {
            throw Error("the mask has no class " + value +
                        (values.empty() ? ": it has too many values to be one of classes"
                                        : ". Its values are " + stored.names()));
        }
        mask = pixels.map([&](size_t i) { return stored.at(i) == *found ? 255 : 0; });
    } else if (pixels.hasTransparency()) {
        mask = pixels.map([&](size_t i) { return pixels.alpha(i); });
    } else if (isClasses()) {
        std::vector<std::string> classes;
        std::ranges::transform(values, std::back_inserter(classes), [&](int each) { return stored.name(each); });
        throw Ambiguity("the mask has several classes (" + stored.names() + "). Name the subject's with --mask-value",
                        classes);
    } else if (values.size() == 2) {
        mask = pixels.map([&](size_t i) { return stored.at(i) == *values.begin() ? 0 : 255; });
    } else if (pixels.share([&](size_t i) { return pixels.chroma(i) > 24; }) > 0.05 ||
               looksLikeAPhoto(histogramOf(pixels, [&](size_t i) { return pixels.grey(i); }))) {
        refusePhoto("A mask is white on the subject and black around it");
    } else {
        mask = pixels.map([&](size_t i) { return pixels.grey(i); });
    }
    const auto samples = mask.samples<uint8_t>();
    if (invert) std::ranges::transform(samples, samples.begin(), [](int sample) { return 255 - sample; });
    const auto [lowest, highest] = std::ranges::minmax(samples);
    if (highest < 128) throw Error("the mask is empty: it marks no foreground");
    if (lowest >= 128) throw Error("the mask covers the whole photo: it marks no background");
    return mask;
}

Picture interpretMatte(const Picture& file) {
    const Format& format = file.format();
    if (format.channels == 1) return file;
    const Pixels pixels(file);
    const bool fromAlpha = pixels.hasTransparency();
    if (!fromAlpha && pixels.share([&](size_t i) { return pixels.chroma(i) > 24; }) > 0.01)
        refusePhoto("A matte is grey, or the alpha of a cut-out");
    const auto sampleBytes = static_cast<size_t>(format.depth);
    const size_t offset = fromAlpha ? format.pixelBytes() - sampleBytes : 0;
    Picture matte(format.withChannels(1));
    for (size_t i = 0; i < pixels.count(); ++i) {
        std::copy_n(file.pixels().get() + i * format.pixelBytes() + offset, sampleBytes,
                    matte.pixels().get() + i * sampleBytes);
    }
    return matte;
}

} // namespace flyaway
