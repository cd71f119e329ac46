#include "flyaway/guides.hpp"

#include "base/text.hpp"
#include "flyaway/resize.hpp"
#include "io/label_reader.hpp"
#include "pipeline/document_parts.hpp"
#include "pipeline/guide_fit.hpp"

namespace flyaway {
namespace {

using Content = GuideForm::Content;

Picture readUpright(const GuideFile& guide, const Photo& file, const Photo& photo, Notices& notices) {
    const GuideForm& form = guideFormOf(guide.kind);
    const auto interpret = [&](const Picture& pixels) { return form.read(guide, pixels, file.palette, photo.pixels); };
    const int orientation = file.metadata.orientation == 1 ? photo.metadata.orientation : 1;
    if (orientation == 1 || guide.orientation == GuideOrientation::Upright) return interpret(file.pixels);
    const Picture turnedFile = orient(file.pixels, orientation);
    if (guide.orientation == GuideOrientation::Stored) return interpret(turnedFile);
    if (form.content == Content::Strokes && isPaintedOver(file.pixels, photo.pixels)) return interpret(file.pixels);

    const bool overStored = form.content == Content::Strokes && isPaintedOver(turnedFile, photo.pixels);
    Picture asIs = overStored ? Picture() : interpret(file.pixels);
    Picture turned = overStored ? interpret(turnedFile) : orient(asIs, orientation);
    if (!overStored && !followsStoredPixels(form.content, asIs, turned, photo.pixels)) return asIs;
    notices.push_back(guide.path.string() + " follows the photo's stored pixels, and was turned upright with them.");
    return turned;
}

void checkLabels(const GuideFile& guide, const Picture& labels, Notices& notices) {
    if (!hasLabel(labels, Label::Foreground)) throw Error("no foreground is marked. Paint some of the subject white");
    if (!hasLabel(labels, Label::Background))
        throw Error("no background is marked. Paint some of the background black");
    if (guideFormOf(guide.kind).content == Content::Trimap && !hasLabel(labels, Label::Unknown)) {
        notices.push_back(guide.path.string() +
                          " has no unknown pixels, so it is a hard mask. Use it as a mask to get soft edges.");
    }
}

/// To the photo's size.
Picture scaled(Queue& queue, const GuideFile& guide, const Picture& picture, const Picture& photo, Notices& notices) {
    const Size size = photo.size();
    if (picture.size() == size) return picture;
    const GuideForm& form = guideFormOf(guide.kind);
    const bool stretched = !sameShape(picture.size(), size);
    const bool squeezed = mayBeSqueezed(form.content, picture.size());
    if (stretched && !(squeezed && fitsStretched(form.content, picture, photo))) {
        throw Error("it is " + toString(picture.size()) + " and the photo is " + toString(size) +
                    ", which is another shape" + (squeezed ? ", and stretched it does not fit the photo's edges" : "") +
                    ". Use the one that was made for this photo");
    }
    notices.push_back(guide.path.string() + " is " + toString(picture.size()) + ", and was " +
                      (stretched ? "stretched" : "scaled") + " to the photo's " + toString(size) + ".");
    return queue.download(resize(queue, queue.upload(picture), size, {.filter = partOf(form.plane).scaling}));
}

bool endsWithWord(const std::string& stem, std::string_view word) {
    if (stem.size() < word.size()) return false;
    const size_t start = stem.size() - word.size();
    if (folded(stem.substr(start)) != word) return false;
    if (start == 0) return true;
    // A word starts after what is no letter, or at the capital of catMask.
    const auto before = static_cast<unsigned char>(stem[start - 1]);
    return (before < 0x80 && std::isalpha(before) == 0) || (std::isupper(before) == 0 && stem[start] != word.front());
}

} // namespace

std::optional<Source> guideKindByName(const std::filesystem::path& path) {
    const std::string stem = path.stem().string();
    const auto ends = [&](std::string_view word) { return endsWithWord(stem, word); };
    for (const Source source : allSources()) {
        if (const auto& form = kindOf(source).guide; form && std::ranges::any_of(form->suffixes, ends)) return source;
    }
    return std::nullopt;
}

GuideFile GuideQuestion::answered(GuideFile guide, const std::string& answer) const {
    if (isAboutOrientation()) {
        guide.orientation = answer == answers.front() ? GuideOrientation::Upright : GuideOrientation::Stored;
    } else {
        guide.maskValue = answer;
    }
    return guide;
}

void importGuide(Queue& queue, const GuideFile& guide, Document& document, Notices& notices) {
    importGuide(queue, guide, readPhoto(guide.path), document, notices);
}

Notices importGuide(Queue& queue, const GuideFile& guide, Document& document) {
    Notices notices;
    importGuide(queue, guide, document, notices);
    return notices;
}

void importGuide(Queue& queue, const GuideFile& guide, const Photo& file, Document& document, Notices& notices) {
    const Picture& photo = document.photo.pixels;
    const GuideForm& form = guideFormOf(guide.kind);
    Picture picture;
    try {
        picture = scaled(queue, guide, readUpright(guide, file, document.photo, notices), photo, notices);
        if (form.holdsLabels()) checkLabels(guide, picture, notices);
        if (marksOnlyTransparency(form.content, picture, photo)) {
            throw Error(
                "the photo is transparent where this marks the subject, so the cut-out would be blank. If a mask was "
                "painted into the photo's alpha, use the photo as it was before");
        }
    } catch (const Ambiguity& ambiguity) {
        throw GuideQuestion(guide.path, ambiguity);
    } catch (const Error& failure) {
        throw Error(guide.path, failure.what());
    }
    addNotices(file, notices);
    if (!form.holdsLabels()) document.labels = makeLabels(photo.size());
    document.*form.plane = picture;
    document.settings.trimap.source = guide.kind;
}

} // namespace flyaway
