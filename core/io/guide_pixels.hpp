// How the readers of labels and masks look at a file's pixels.
#pragma once

#include <array>
#include <cmath>
#include <numeric>
#include <set>

#include "base/fill.hpp"
#include "flyaway/colour.hpp"
#include "flyaway/error.hpp"
#include "flyaway/picture.hpp"

namespace flyaway {

using Histogram = std::array<size_t, 256>;

/// A file's pixels at 8 bits, whatever its channels.
class GuidePixels {
public:
    explicit GuidePixels(const Picture& file)
        : picture_(file), channels_(file.format().channels), step_(channels_ < 3 ? 0 : 1) {
        if (file.format().depth != Depth::U8) {
            WritablePicture narrowed(file.format().with(Depth::U8));
            const auto to = narrowed.samples<uint8_t>();
            if (file.format().depth == Depth::U16) {
                fillOnAllCores(to, [from = file.samples<uint16_t>()](size_t i) { return (from[i] + 128U) / 257; });
            } else {
                fillOnAllCores(to, [from = file.samples<float>()](size_t i) {
                    return static_cast<int>(std::min(std::max(0.F, from[i] * 255 + 0.5F), 255.F));
                });
            }
            picture_ = std::move(narrowed);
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

    bool hasAlpha() const { return channels_ % 2 == 0; }
    bool hasTransparency() const {
        return hasAlpha() && share([&](size_t i) { return alpha(i) < 250; }) > 0;
    }

    template <class Value>
    WritablePicture map(const Value& valueAt) const {
        WritablePicture result(Format{size(), 1, Depth::U8});
        fillOnAllCores(result.samples<uint8_t>(), valueAt);
        return result;
    }

    /// The same for an opaque picture and a value for each grey, which is quicker.
    template <class Value>
    WritablePicture mapGreys(const std::array<Value, 256>& values) const {
        return map([&values, greys = &samples_[step_], step = channels_](size_t i) { return values[greys[i * step]]; });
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
        const std::byte* bytes = file.samples<std::byte>().data();
        const size_t step = file.format().pixelBytes();
        constexpr size_t run = 256;
        for (size_t start = 0; start < pixels_.count() && values_.size() <= most; start += run) {
            size_t end = std::min(start + run, pixels_.count());
            // Most runs are of one value.
            if (std::memcmp(bytes + start * step, bytes + (start + 1) * step, (end - start - 1) * step) == 0)
                end = start + 1;
            for (size_t i = start; i < end; ++i) {
                if (i == 0 || at(i) != at(i - 1)) values_.insert(at(i));
            }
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
    GuidePixels pixels_;
    bool coloured_ = false;
    std::set<int> values_;
};

inline size_t countBetween(const Histogram& counts, int low, int high) {
    return std::accumulate(counts.begin() + std::max(low, 0), counts.begin() + std::min(high, 255) + 1, size_t{0});
}

inline bool looksLikeAPhoto(const Histogram& counts) {
    Histogram peaks{};
    for (int value = 30; value <= 225; ++value) peaks[value] = countBetween(counts, value - 4, value + 4);
    const size_t all = countBetween(counts, 0, 255);
    return all > 1000 && countBetween(counts, 26, 229) - std::ranges::max(peaks) > all * 2 / 5;
}

template <class Grey>
Histogram histogramOf(const GuidePixels& pixels, const Grey& grey) {
    Histogram counts{};
    for (size_t i = 0; i < pixels.count(); i += pixels.stride()) {
        if (const int value = grey(i); value >= 0) ++counts[value];
    }
    return counts;
}

[[noreturn]] inline void refusePhoto(const std::string& expected) {
    throw Error("it looks like a photo, with many colours or greys. " + expected + ". Were the two files swapped?");
}

} // namespace flyaway
