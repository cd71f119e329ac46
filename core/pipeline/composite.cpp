#include "pipeline/composite.hpp"

#include <cmath>

#include "flyaway/convert.hpp"
#include "flyaway/resize.hpp"
#include "imaging/blur.hpp"
#include "io/colour_profile.hpp"
#include "pipeline/backdrop_picture.hpp"
#include "pipeline/sticker.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "composite.cl";

/// Colours in the photo's profile and curve.
Image inPhotoColours(Queue& queue, const Image& image, const Metadata& own, const Photo& photo) {
    const auto rgbProfile = [](const Metadata& metadata) {
        return profileSuits(metadata.profile, 3) ? metadata.profile : std::string();
    };
    const std::string from = rgbProfile(own);
    const std::string to = rgbProfile(photo.metadata);
    const bool fromLinear = own.linear && from.empty();
    const bool toLinear = photo.metadata.linear && to.empty();
    if (from == to && fromLinear == toLinear) return image;
    const int channels = image.format.hasAlpha() ? 4 : 3;
    const Image encoded =
        fromLinear ? encodeLight(queue, image, channels, Depth::U16) : convert(queue, image, channels, Depth::U16);
    const Image converted = queue.upload(convertProfile(queue.progress(), queue.download(encoded), from, to));
    return toLinear ? decodeLight(queue, converted) : converted;
}

Float4 inPhotoColours(Queue& queue, Colour srgb, const Photo& photo) {
    WritablePicture swatch(Format{{1, 1}, 3, Depth::U8});
    std::ranges::copy(std::array{srgb.red, srgb.green, srgb.blue}, swatch.samples<uint8_t>().begin());
    const Picture colour = queue.download(inPhotoColours(queue, queue.upload(std::move(swatch)), {}, photo));
    return {colour.value({}, 0), colour.value({}, 1), colour.value({}, 2), 1};
}

int channelsOf(Colour colour) {
    return colour.red == colour.green && colour.blue == colour.green ? 1 : 3;
}

/// A rectangle of the photo in the subject's pixels.
Rect inPixelsOf(const Subject& subject, Rect frame) {
    const Rect part = rescaled(frame, subject.region, Rect::of(subject.cutout.size()));
    return part.united(Rect::at(part.corner(), {1, 1}));
}

float scaleOf(const Subject& subject) {
    return Framing{subject.region, subject.cutout.size()}.scale();
}

/// In the photo's pixels.
float outlineWidth(const Document& document, const Layout& layout) {
    return document.settings.outline.width / layout.framing.scale();
}

} // namespace

struct Scene::Behind {
    Image picture;
    bool linear = false;
    /// A blur's alpha is only a weight.
    bool overColour = false;
    /// Transparent for no backdrop at all.
    Float4 colour{};
    int channels = 1;
};

struct Scene::Shade {
    Image drop;
    Int2 offset{};
    Image contact;
    Float4 view{};
};

Blending blendingOf(const Document& document) {
    return document.settings.blend == BlendSpace::Linear && !document.photo.metadata.linear ? Blending::Linear
                                                                                            : Blending::Encoded;
}

Scene::Scene(Queue& queue, const Document& document, const Layout& layout, Subject subject, const Framing& shown)
    : queue_(queue),
      document_(document),
      layout_(layout),
      subject_(std::move(subject)),
      shown_(shown),
      frame_(inPixelsOf(subject_, shown.frame)),
      framed_(resizeFrame(queue, subject_.cutout, frame_, shown.size)),
      outlined_(frame_) {
    if (document.settings.outline.width <= 0) return;
    const float width = outlineWidth(document, layout) * scaleOf(subject_);
    const float scale = Framing{frame_, shown.size}.scale();
    if (width >= 2 || scale <= 1) {
        outline_ = outlineOf(queue, subject_.cutout, width, frame_, 1 / scale);
        return;
    }
    // A thin outline around an enlarged subject would show its pixels, and enlarging has spread its faint edge.
    outline_ = outlineOf(queue, framed_, width * scale, Rect::of(shown.size), 1, 0.4F);
    outlined_ = Rect::of(shown.size);
}

Scene::Behind Scene::behind() {
    const BackdropSettings& settings = document_.settings.backdrop;
    const Image& photo = subject_.photo;
    Behind behind{.colour = inPhotoColours(queue_, settings.colour, document_.photo),
                  .channels = photo.format.colourChannels()};
    bool showsColour = settings.kind == BackdropKind::Colour || photo.format.hasAlpha();
    if (settings.kind == BackdropKind::Picture) {
        const Image placed = placeBackdrop(queue_, document_, layout_, shown_);
        behind.picture = inPhotoColours(queue_, placed, document_.backdrop.metadata, document_.photo);
        behind.channels = std::max(behind.channels, placed.format.colourChannels());
        showsColour = behind.overColour = placed.format.hasAlpha();
    }
    if (showsColour) behind.channels = std::max(behind.channels, channelsOf(settings.colour));
    if (settings.kind == BackdropKind::Blur || settings.kind == BackdropKind::Lens) {
        // A lens mixes light, which is what makes highlights bloom.
        const bool lens = settings.kind == BackdropKind::Lens;
        const Blending blending = blendingOf(document_);
        behind.linear = blending == Blending::Linear || (lens && !document_.photo.metadata.linear);
        const Image uncovered =
            queue_.image({photo.size(), behind.channels + 1, std::max(photo.format.depth, Depth::U16)});
        queue_.launch({file, "composite_uncover", 3}, {photo.size()}, photo, subject_.cutout, behind.colour, blending,
                      behind.linear ? 1 : 0, uncovered);
        const Progress::Step step(queue_.progress(), 0.6F);
        const Image blurred = wideBlur(queue_, uncovered, std::max(settings.blur * scaleOf(subject_), 0.5F), lens);
        behind.picture = resizeFrame(queue_, blurred, frame_, shown_.size, true);
    }
    if (outline_) behind.channels = std::max(behind.channels, channelsOf(document_.settings.outline.colour));
    return behind;
}

Scene::Shade Scene::shade(const Image& cutout) {
    const BackdropSettings& settings = document_.settings.backdrop;
    const auto whole = [](float length) { return static_cast<int>(std::lround(length)); };
    Shade shade;
    if (settings.shadow > 0) {
        const float scale = shown_.scale();
        shade.drop = wideBlur(queue_, alphaOf(queue_, cutout, Depth::F32), scale * settings.shadowBlur, false);
        shade.offset = {whole(scale * settings.shadowX), whole(scale * settings.shadowY)};
    }
    if (settings.contactShadow > 0) {
        // A sticker stands on its outline.
        shade.contact = layout_.contactShadow.image;
        shade.view = layout_.contactShadow.viewOf(shown_.frame.moved(0, -whole(outlineWidth(document_, layout_))));
    }
    return shade;
}

Image Scene::over(const Image& cutout, const Shade& shade, const Behind& behind, int channels) {
    const BackdropSettings& settings = document_.settings.backdrop;
    Image result = queue_.image(framed_.format.withChannels(channels));
    queue_.launch({file, "composite_over", 2}, {result.size()}, cutout, shade.drop, shade.offset, settings.shadow,
                  shade.contact, shade.view, settings.contactShadow, behind.picture, behind.linear ? 1 : 0,
                  behind.overColour ? 1 : 0, behind.colour, blendingOf(document_), result);
    return result;
}

Image Scene::overOwnOutline(const Image& framed) {
    if (!outline_) return framed;
    const Colour colour = document_.settings.outline.colour;
    const int channels = std::max(framed_.format.colourChannels(), channelsOf(colour)) + 1;
    return overOutline(queue_, framed, outline_, outlined_, inPhotoColours(queue_, colour, document_.photo),
                       blendingOf(document_), framed_.format.withChannels(channels));
}

Image Scene::cutout() {
    return overOwnOutline(framed_);
}

Image Scene::outline() {
    return overOwnOutline({});
}

Image Scene::composite() {
    const Behind backdrop = behind();
    const Image sticker = cutout();
    return over(sticker, shade(sticker), backdrop, backdrop.channels);
}

Image Scene::backdrop() {
    const Behind backdrop = behind();
    return over({}, {}, backdrop, backdrop.channels);
}

Image Scene::shadow() {
    const Shade both = shade(cutout());
    return both.drop || both.contact ? over({}, both, {}, 2) : Image();
}

Image Scene::photo(bool repeatBorder) {
    const Format format = subject_.photo.format;
    const bool overhangs = !repeatBorder && frame_.clipped(Rect::of(format.size)) != frame_;
    const int channels = overhangs ? format.colourChannels() + 1 : format.channels;
    return resizeFrame(queue_, convert(queue_, subject_.photo, channels, format.depth), frame_, shown_.size,
                       repeatBorder);
}

Image addShadow(Queue& queue, const Image& cutout, const Image& shadow, Blending blending) {
    Image result = queue.image(cutout.format);
    queue.launch({file, "composite_over", 2}, {cutout.size()}, cutout, shadow, Int2{}, 1.F, Image(), Float4{}, 0.F,
                 Image(), 0, 0, Float4{}, blending, result);
    return result;
}

} // namespace flyaway
