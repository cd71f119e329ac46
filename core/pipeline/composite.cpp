#include "pipeline/composite.hpp"

#include <cmath>

#include "flyaway/convert.hpp"
#include "flyaway/resize.hpp"
#include "imaging/blur.hpp"
#include "io/colour_profile.hpp"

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

Float4 backdropColour(Queue& queue, const Document& document) {
    const auto [red, green, blue] = document.settings.backdrop.colour;
    WritablePicture swatch(Format{{1, 1}, 3, Depth::U8});
    std::ranges::copy(std::array{red, green, blue}, swatch.samples<uint8_t>().begin());
    const Picture colour = queue.download(inPhotoColours(queue, queue.upload(std::move(swatch)), {}, document.photo));
    return {colour.value({}, 0), colour.value({}, 1), colour.value({}, 2), 1};
}

struct Behind {
    Image picture;
    bool linear = false;
    /// A blur's alpha is only a weight.
    bool overColour = false;
    Float4 colour{0, 0, 0, 1};
};

Image over(Queue& queue, const Image& cutout, const Image& shadow, Int2 offset, float opacity, const Behind& behind,
           Blending blending, int channels) {
    Image result = queue.image(cutout.format.withChannels(channels));
    queue.launch({file, "composite_over", 2}, {cutout.size()}, cutout, shadow, offset, opacity, behind.picture,
                 behind.linear ? 1 : 0, behind.overColour ? 1 : 0, behind.colour, blending, result);
    return result;
}

} // namespace

Blending blendingOf(const Document& document) {
    return document.settings.blend == BlendSpace::Linear && !document.photo.metadata.linear ? Blending::Linear
                                                                                            : Blending::Encoded;
}

Image placeBackdrop(Queue& queue, const Document& document, Rect frame, Size size) {
    const Picture& picture = document.backdrop.pixels;
    if (!picture) throw Error("The backdrop is set to a picture, but none has been chosen.");
    const Rect covered = frame.united(Rect::of(document.size()));
    const Size shown = fitted(covered.size(), picture.size());
    const double scale = static_cast<double>(shown.longSide()) / covered.size().longSide();
    const auto place = [&](int at, int start, int spare) {
        return static_cast<int>(std::lround((at - start) * scale)) + spare / 2;
    };
    const Size spare{picture.size().width - shown.width, picture.size().height - shown.height};
    const Point corner{std::min(place(frame.left, covered.left, spare.width), picture.size().width - 1),
                       std::min(place(frame.top, covered.top, spare.height), picture.size().height - 1)};
    const Rect region{corner.x, corner.y, std::max(place(frame.right, covered.left, spare.width), corner.x + 1),
                      std::max(place(frame.bottom, covered.top, spare.height), corner.y + 1)};
    return resize(queue, queue.upload(picture), size, {.region = region.clipped(Rect::of(picture.size()))});
}

Image compose(Queue& queue, const Document& document, const Image& photo, const Image& cutout, const Framing& framing) {
    const BackdropSettings& settings = document.settings.backdrop;
    const Blending blending = blendingOf(document);
    const Rect frame = framing.frame;
    const Size size =
        frame.size().area() > std::max(photo.size().area(), framing.size.area()) ? framing.size : frame.size();
    Behind behind;
    int channels = photo.format.colourChannels();
    const Format& picture = settings.kind == BackdropKind::Picture ? document.backdrop.pixels.format() : photo.format;
    if (settings.kind == BackdropKind::Colour || picture.hasAlpha()) {
        behind.colour = backdropColour(queue, document);
        if (settings.colour.red != settings.colour.green || settings.colour.blue != settings.colour.green) channels = 3;
    }
    if (settings.kind == BackdropKind::Picture) {
        behind.picture = inPhotoColours(queue, placeBackdrop(queue, document, frame, size), document.backdrop.metadata,
                                        document.photo);
        behind.overColour = picture.hasAlpha();
        channels = std::max(channels, picture.colourChannels());
    } else if (settings.kind != BackdropKind::Colour) {
        // A lens mixes light, which is what makes highlights bloom.
        const bool lens = settings.kind == BackdropKind::Lens;
        behind.linear = blending == Blending::Linear || (lens && !document.photo.metadata.linear);
        const Image uncovered = queue.image({photo.size(), channels + 1, std::max(photo.format.depth, Depth::U16)});
        queue.launch({file, "composite_uncover", 3}, {photo.size()}, photo, cutout, behind.colour, blending,
                     behind.linear ? 1 : 0, uncovered);
        const Progress::Step step(queue.progress(), 0.6F);
        behind.picture = resizeFrame(queue, wideBlur(queue, uncovered, settings.blur, lens), frame, size, true);
    }
    const Image framed = resizeFrame(queue, cutout, frame, size);
    const float scale = static_cast<float>(size.longSide()) / static_cast<float>(frame.size().longSide());
    const Image shadow = settings.shadow > 0
                             ? wideBlur(queue, alphaOf(queue, framed, Depth::F32), scale * settings.shadowBlur, false)
                             : Image{};
    const Int2 offset{static_cast<int>(std::lround(scale * settings.shadowX)),
                      static_cast<int>(std::lround(scale * settings.shadowY))};
    return resize(queue, over(queue, framed, shadow, offset, settings.shadow, behind, blending, channels),
                  framing.size);
}

Image addShadow(Queue& queue, const Image& cutout, const Image& shadow, Blending blending) {
    return over(queue, cutout, shadow, {}, 1, {.colour = {}}, blending, cutout.format.channels);
}

} // namespace flyaway
