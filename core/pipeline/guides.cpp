#include "pipeline/guides.hpp"

#include "imaging/resize.hpp"
#include "io/label_reader.hpp"
#include "io/mask_reader.hpp"
#include "pipeline/guide_fit.hpp"

namespace flyaway {
namespace {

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
