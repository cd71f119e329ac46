#include "pipeline/layers.hpp"

#include "flyaway/convert.hpp"
#include "flyaway/export.hpp"
#include "flyaway/expression.hpp"
#include "io/psd.hpp"

namespace flyaway {
namespace {

/// Painting on the mask has to bring back the photo.
Image underMask(Queue& queue, Scene& scene) {
    const Image& subject = scene.subject();
    const Expression either =
        call("?:", {Expression::input("subject", 3) > 0.0, Expression::input("subject"), Expression::input("photo")});
    return evaluate(queue, either, {{"subject", subject}, {"photo", scene.photo(true)}},
                    subject.format.withChannels(subject.format.colourChannels()));
}

} // namespace

void writeLayers(Queue& queue, const PendingFile& file, Scene& scene, const Metadata& metadata, ExportSettings settings,
                 Notices& notices) {
    const Photo merged = deliver(queue, file.target(), scene.composite(), metadata, settings, notices);
    const Format format = merged.pixels.format();
    settings.depth = format.depth == Depth::U8 ? ExportDepth::Eight : ExportDepth::Sixteen;
    const auto delivered = [&](const Image& image) {
        const int channels = format.channels + (image.format.hasAlpha() ? 1 : 0);
        return deliver(queue, file.target(), convert(queue, image, channels, image.format.depth), metadata, settings,
                       notices)
            .pixels;
    };
    std::vector<PsdLayer> layers{{.name = "Photo", .pixels = delivered(scene.photo(false)), .hidden = true},
                                 {"Backdrop", delivered(scene.backdrop())}};
    if (const Image shadow = scene.shadow()) layers.push_back({"Shadow", delivered(shadow)});
    if (const Image outline = scene.outline()) layers.push_back({"Outline", delivered(outline)});
    layers.push_back(
        {"Cut-out", delivered(underMask(queue, scene)), queue.download(alphaOf(queue, scene.subject(), format.depth))});
    writePsd(file, layers, merged);
}

} // namespace flyaway
