#include "pipeline/guides.hpp"

#include <cmath>

#include "imaging/resize.hpp"
#include "io/label_reader.hpp"

namespace flyaway {
namespace {

/// Within the rounding of the smaller one.
bool sameShape(Size a, Size b) {
    const int64_t skew = std::abs(int64_t{a.width} * b.height - int64_t{a.height} * b.width);
    return a == b || (skew <= std::max(a.longSide(), b.longSide()) && std::min(a.longSide(), b.longSide()) >= 8);
}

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

/// Decides whether a guide without an orientation of its own was drawn on the photo's stored pixels.
bool followsStoredPixels(const GuideFile& guide, const Picture& asIs, const Picture& turned, const Photo& photo) {
    const Size size = photo.pixels.size();
    if (!sameShape(asIs.size(), size) || !sameShape(turned.size(), size)) return sameShape(turned.size(), size);
    if (nearlyEqual(asIs, turned)) return false;
    const double ratio = fitOf(turned, guide.kind, photo.pixels) / fitOf(asIs, guide.kind, photo.pixels);
    constexpr double clearly = 1.2;
    if (ratio > clearly || ratio < 1 / clearly) return ratio > 1;
    throw Ambiguity(
        "the photo has an orientation tag, and this file fits it about as well upright as it is stored. "
        "Say which it follows with --guide-orientation upright or stored",
        {"upright", "stored"});
}

Picture interpret(const GuideFile& guide, const Picture& file, const Photo& photo) {
    switch (guide.kind) {
        case Source::Strokes: return interpretStrokes(file, photo.pixels);
        case Source::Mask: return interpretMask(file, guide.maskValue, guide.invertMask);
        case Source::Matte: return interpretMatte(file);
        default: return interpretTrimap(file);
    }
}

Picture readUpright(const GuideFile& guide, const Photo& file, const Photo& photo, Notices& notices) {
    const int orientation = file.metadata.orientation == 1 ? photo.metadata.orientation : 1;
    if (orientation == 1 || guide.orientation == GuideOrientation::Upright) return interpret(guide, file.pixels, photo);
    const Picture turnedFile = orient(file.pixels, orientation);
    if (guide.orientation == GuideOrientation::Stored) return interpret(guide, turnedFile, photo);
    if (guide.kind == Source::Strokes && isPaintedOver(file.pixels, photo.pixels))
        return interpret(guide, file.pixels, photo);

    const bool overStored = guide.kind == Source::Strokes && isPaintedOver(turnedFile, photo.pixels);
    Picture asIs = overStored ? Picture() : interpret(guide, file.pixels, photo);
    Picture turned = overStored ? interpret(guide, turnedFile, photo) : orient(asIs, orientation);
    if (!overStored && !followsStoredPixels(guide, asIs, turned, photo)) return asIs;
    notices.push_back(guide.path.string() + " follows the photo's stored pixels, and was turned upright with them.");
    return turned;
}

void checkLabels(const GuideFile& guide, const Picture& labels, Notices& notices) {
    if (!hasLabel(labels, Label::Foreground)) throw Error("no foreground is marked. Paint some of the subject white");
    if (!hasLabel(labels, Label::Background))
        throw Error("no background is marked. Paint some of the background black");
    if (guide.kind == Source::Trimap && !hasLabel(labels, Label::Unknown)) {
        notices.push_back(guide.path.string() +
                          " has no unknown pixels, so it is a hard mask. Use it as a mask to get soft edges.");
    }
}

} // namespace

GuideFile GuideQuestion::answered(GuideFile guide, const std::string& answer) const {
    if (aboutOrientation) {
        guide.orientation = answer == answers.front() ? GuideOrientation::Upright : GuideOrientation::Stored;
    } else {
        guide.maskValue = answer;
    }
    return guide;
}

void importGuide(Queue& queue, const GuideFile& guide, Document& document, Notices& notices) {
    importGuide(queue, guide, readPhoto(guide.path), document, notices);
}

void importGuide(Queue& queue, const GuideFile& guide, const Photo& file, Document& document, Notices& notices) {
    const Size size = document.size();
    const bool isLabels = guide.kind == Source::Trimap || guide.kind == Source::Strokes;
    Picture picture;
    try {
        picture = readUpright(guide, file, document.photo, notices);
        if (!sameShape(picture.size(), size)) {
            throw Error("it is " + toString(picture.size()) + " and the photo is " + toString(size) +
                        ", which is another shape. Use the one that was made for this photo");
        }
        if (picture.size() != size) {
            notices.push_back(guide.path.string() + " is " + toString(picture.size()) +
                              ", and was scaled to the photo's " + toString(size) + ".");
            picture = queue.download(
                resize(queue, queue.upload(picture), size, {.filter = isLabels ? Filter::Nearest : Filter::Bilinear}));
        }
        if (isLabels) checkLabels(guide, picture, notices);
    } catch (const Ambiguity& ambiguity) {
        throw GuideQuestion(guide.path, ambiguity.what(), ambiguity.answers);
    } catch (const Error& failure) {
        throw Error(guide.path, failure.what());
    }
    document.labels = isLabels ? picture : makeLabels(size);
    if (guide.kind == Source::Mask) document.mask = picture;
    if (guide.kind == Source::Matte) document.matte = picture;
    document.settings.trimap.source = guide.kind;
}

} // namespace flyaway
