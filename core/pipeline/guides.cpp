#include "pipeline/guides.hpp"

#include "base/text.hpp"
#include "imaging/resize.hpp"
#include "io/label_reader.hpp"
#include "io/mask_reader.hpp"
#include "pipeline/guide_fit.hpp"

namespace flyaway {
namespace {

bool isLabels(const GuideFile& guide) {
    return guide.kind == Source::Trimap || guide.kind == Source::Strokes;
}

Picture interpretPixels(const GuideFile& guide, const Picture& file, std::span<const Colour> palette,
                        const Photo& photo) {
    switch (guide.kind) {
        case Source::Strokes: return interpretStrokes(file, photo.pixels);
        case Source::Mask: return interpretMask(file, guide.maskValue, guide.invertMask, palette);
        case Source::Matte: return interpretMatte(file);
        default: return interpretTrimap(file);
    }
}

Picture readUpright(const GuideFile& guide, const Photo& file, const Photo& photo, Notices& notices) {
    const auto interpret = [&](const Picture& pixels) { return interpretPixels(guide, pixels, file.palette, photo); };
    const int orientation = file.metadata.orientation == 1 ? photo.metadata.orientation : 1;
    if (orientation == 1 || guide.orientation == GuideOrientation::Upright) return interpret(file.pixels);
    const Picture turnedFile = orient(file.pixels, orientation);
    if (guide.orientation == GuideOrientation::Stored) return interpret(turnedFile);
    if (guide.kind == Source::Strokes && isPaintedOver(file.pixels, photo.pixels)) return interpret(file.pixels);

    const bool overStored = guide.kind == Source::Strokes && isPaintedOver(turnedFile, photo.pixels);
    Picture asIs = overStored ? Picture() : interpret(file.pixels);
    Picture turned = overStored ? interpret(turnedFile) : orient(asIs, orientation);
    if (!overStored && !followsStoredPixels(guide.kind, asIs, turned, photo.pixels)) return asIs;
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

/// To the photo's size.
Picture scaled(Queue& queue, const GuideFile& guide, const Picture& picture, const Picture& photo, Notices& notices) {
    const Size size = photo.size();
    if (picture.size() == size) return picture;
    const bool stretched = !sameShape(picture.size(), size);
    const bool squeezed = mayBeSqueezed(guide.kind, picture.size());
    if (stretched && !(squeezed && fitsStretched(guide.kind, picture, photo))) {
        throw Error("it is " + toString(picture.size()) + " and the photo is " + toString(size) +
                    ", which is another shape" + (squeezed ? ", and stretched it does not fit the photo's edges" : "") +
                    ". Use the one that was made for this photo");
    }
    notices.push_back(guide.path.string() + " is " + toString(picture.size()) + ", and was " +
                      (stretched ? "stretched" : "scaled") + " to the photo's " + toString(size) + ".");
    return queue.download(
        resize(queue, queue.upload(picture), size, {.filter = isLabels(guide) ? Filter::Nearest : Filter::Bilinear}));
}

} // namespace

std::optional<Source> guideKindByName(const std::filesystem::path& path) {
    const std::string stem = path.stem().string();
    for (const auto& [word, kind] : {std::pair<std::string_view, Source>{"trimap", Source::Trimap},
                                     {"mask", Source::Mask},
                                     {"scribbles", Source::Strokes},
                                     {"strokes", Source::Strokes}}) {
        if (stem.size() < word.size()) continue;
        const size_t start = stem.size() - word.size();
        if (folded(stem.substr(start)) != word) continue;
        if (start == 0) return kind;
        // A word starts after what is no letter, or at the capital of catMask.
        const auto before = static_cast<unsigned char>(stem[start - 1]);
        if ((before < 0x80 && std::isalpha(before) == 0) || (std::isupper(before) == 0 && stem[start] != word.front()))
            return kind;
    }
    return std::nullopt;
}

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
    const Picture& photo = document.photo.pixels;
    Picture picture;
    try {
        picture = scaled(queue, guide, readUpright(guide, file, document.photo, notices), photo, notices);
        if (isLabels(guide)) checkLabels(guide, picture, notices);
        if (marksOnlyTransparency(guide.kind, picture, photo)) {
            throw Error(
                "the photo is transparent where this marks the subject, so the cut-out would be blank. If a mask was "
                "painted into the photo's alpha, use the photo as it was before");
        }
    } catch (const Ambiguity& ambiguity) {
        throw GuideQuestion(guide.path, ambiguity.what(), ambiguity.answers);
    } catch (const Error& failure) {
        throw Error(guide.path, failure.what());
    }
    addNotices(file, notices);
    document.labels = isLabels(guide) ? picture : makeLabels(photo.size());
    if (guide.kind == Source::Mask) document.mask = picture;
    if (guide.kind == Source::Matte) document.matte = picture;
    document.settings.trimap.source = guide.kind;
}

} // namespace flyaway
