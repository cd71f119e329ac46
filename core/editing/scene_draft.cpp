#include "editing/scene_draft.hpp"

#include <cmath>
#include <utility>

#include "flyaway/convert.hpp"
#include "io/colour_profile.hpp"
#include "pipeline/composite.hpp"

namespace flyaway {
namespace {

/// Below this a scene comes about as soon as its draft.
constexpr size_t smallScene = 1'500'000;
constexpr size_t largestBackdrop = 3'000'000;

/// An untouched frame around a plain cut-out is drawn from the cut-out itself.
Staging stagingOf(const Document& document, const View& view, const Layout& layout) {
    const bool plain =
        document.settings.outline.width <= 0 && layout.framing == Framing{Rect::of(document.size()), document.size()};
    return view.staging() == Staging::Framed && plain ? Staging::None : view.staging();
}

/// The whole frame if it is about fitted to the canvas, since the view may follow it. Otherwise what is near to sight.
Rect partToDraft(Rect frame, const View& view) {
    const float onScreen = static_cast<float>(frame.size().area()) * view.zoom * view.zoom;
    if (onScreen < 1.5F * static_cast<float>(view.size.area())) return frame;
    return view.visibleRegion(frame).grown(static_cast<int>(96 / view.zoom)).clipped(frame);
}

/// The level of a pyramid over `region` that suits a zoom, and what it covers, which halving may have rounded up.
std::pair<Image, Rect> levelOf(const Pyramid& pyramid, Rect region, float zoom) {
    const auto [level, number] = pyramid.levelFor(0.57F * zoom / Framing{region, pyramid.source().size()}.scale());
    const Rect covered = Rect::of({level.size().width << number, level.size().height << number});
    return {level, rescaled(covered, Rect::of(pyramid.source().size()), region)};
}

Rect roughBounds(Queue& queue, const Preview& preview) {
    const auto [level, covered] =
        levelOf(preview.cutout, preview.region, 500.F / static_cast<float>(preview.region.size().longSide()));
    const Picture small = queue.download(level);
    Rect bounds;
    for (int y = 0; y < small.size().height; ++y) {
        const auto row = small.row<std::array<uint8_t, 4>>(y);
        const auto shows = [](const auto& pixel) { return pixel[3] > 64; };
        const auto left = std::ranges::find_if(row, shows) - row.begin();
        const auto right = row.rend() - std::find_if(row.rbegin(), row.rend(), shows);
        bounds = bounds.united({static_cast<int>(left), y, static_cast<int>(right), y + 1});
    }
    return rescaled(bounds, Rect::of(level.size()), covered).clipped(preview.region);
}

} // namespace

SceneDraft::CutoutKey::CutoutKey(const Document& document) : settings(document.settings) {
    for (const DocumentPart& part : documentParts()) parts.push_back(stateOf(part, document));
    settings.backdrop = {};
    settings.output = {};
    settings.outline = {};
}

bool SceneDraft::keepsCutout(const Document& document) const {
    return settled_ == CutoutKey(document);
}

bool SceneDraft::isWorthDrafting(Queue& queue, Pipeline& full, const View& view) const {
    if (view.staging() == Staging::None) return false;
    const Layout& layout = full.layout(queue);
    return stagingOf(full.document(), view, layout) != Staging::None &&
           std::max(full.document().size().area(), layout.framing.size.area()) > smallScene;
}

void SceneDraft::settle(Queue& queue, Pipeline& full, const View& view, const Preview& last, Preview& preview) {
    const Document& document = full.document();
    const std::optional layout = view.staging() != Staging::None ? std::optional(full.layout(queue)) : std::nullopt;
    preview.staging = layout ? stagingOf(document, view, *layout) : Staging::None;
    preview.composite = {};
    if (preview.staging != Staging::None) {
        const Image& scene = preview.staging == Staging::Composite ? full.composite(queue) : full.framedCutout(queue);
        preview.composite =
            last.composite.source() == scene ? last.composite : Pyramid(queue, scene, document.photo.metadata.linear);
        preview.frame = preview.compositeRegion = layout->framing.frame;
    }
    if (preview.cutout.source() != last.cutout.source()) preview.subject = roughBounds(queue, preview);
    layout_ = layout;
    settled_.emplace(document);
}

Layout SceneDraft::layoutFor(Queue& queue, Pipeline& full) {
    if (keepsCutout(full.document())) layout_ = full.layout(queue);
    if (layout_) return *layout_;
    Settings uncropped = full.document().settings;
    uncropped.output.crop = Crop::None;
    return layOut(uncropped, full.document().size(), {}, {});
}

Document SceneDraft::forDisplay(Queue& queue, const Document& document) {
    Document shown = document;
    if (Metadata& metadata = shown.photo.metadata; std::exchange(metadata.linear, false)) {
        shown.settings.blend = BlendSpace::Linear;
        if (!metadata.profile.empty()) metadata.profile = withSrgbCurve(metadata.profile);
    }
    const Picture& picture = document.backdrop.pixels;
    if (!picture || document.settings.backdrop.kind != BackdropKind::Picture) return shown;
    if (backdropOrigin_ != picture.identity()) {
        backdrop_ = queue.download(resize(queue, queue.upload(picture), workingSize(picture.size(), largestBackdrop),
                                          {.filter = Filter::Bilinear}));
        backdropOrigin_ = picture.identity();
    }
    shown.backdrop.pixels = backdrop_;
    return shown;
}

void SceneDraft::draft(Queue& queue, Pipeline& full, const View& view, Preview& preview) {
    preview.composite = {};
    preview.staging = Staging::None;
    if (view.staging() == Staging::None) return;
    const Layout layout = layoutFor(queue, full);
    const Staging staging = stagingOf(full.document(), view, layout);
    auto [cutout, covered] = levelOf(preview.cutout, preview.region, view.zoom);
    const Rect level = Rect::of(cutout.size());
    // On the level's own pixels, so that it need not be resampled.
    const Rect part = rescaled(partToDraft(layout.framing.frame, view), covered, level);
    if (staging == Staging::None || part.empty()) return;

    const Document document = forDisplay(queue, full.document());
    const BackdropSettings& backdrop = document.settings.backdrop;
    Subject subject{cutout, cutout, covered};
    if (staging == Staging::Composite && (backdrop.kind == BackdropKind::Blur || backdrop.kind == BackdropKind::Lens)) {
        const float reach = 3 * backdrop.blur + 2 * document.settings.outline.width / layout.framing.scale();
        Rect near = part.grown(static_cast<int>(reach * Framing{covered, level.size()}.scale()) + 1).clipped(level);
        if (near.empty()) near = level;
        const Rect region = rescaled(near, level, covered);
        const auto [photo, whole] = levelOf(preview.photo, Rect::of(document.size()), view.zoom);
        subject = {reframe(queue, cutout, near),
                   resizeFrame(queue, photo, rescaled(region, whole, Rect::of(photo.size())), near.size(), true),
                   region};
    }
    const Framing shown{rescaled(part, level, covered), part.size()};
    Scene scene(queue, document, layout, subject, shown);
    preview.composite = Pyramid(queue, staging == Staging::Composite ? scene.composite() : scene.cutout(), false, 1);
    preview.compositeRegion = shown.frame;
    preview.frame = layout.framing.frame;
    preview.staging = staging;
}

} // namespace flyaway
