#include "io/mask_reader.hpp"

#include "io/guide_pixels.hpp"

namespace flyaway {
namespace {

/// Classes meet in steps, while the greys of a soft mask lie along its outline and are rare.
bool holdsClasses(const GuidePixels& pixels, const StoredValues& stored) {
    const auto& values = stored.values();
    if (values.size() < 3) return false;
    const auto width = static_cast<size_t>(pixels.size().width);
    const auto between = [&](size_t i) { return stored.at(i) != *values.begin() && stored.at(i) != *values.rbegin(); };
    const auto inFlat = [&](size_t i) {
        return between(i) && i >= width && stored.at(i) == stored.at(i - 1) && stored.at(i) == stored.at(i - width);
    };
    return pixels.share(inFlat) > 0.7 * pixels.share(between) || *values.rbegin() < 64;
}

} // namespace

Picture interpretMask(const Picture& file, const std::string& value, bool invert) {
    const GuidePixels pixels(file);
    const StoredValues stored(file, 200);
    const auto& values = stored.values();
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
    } else if (holdsClasses(pixels, stored)) {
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
    const GuidePixels pixels(file);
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
