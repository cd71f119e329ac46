#include "editing/view.hpp"

#include <cmath>

#include "editing/overlay.hpp"
#include "flyaway/convert.hpp"
#include "flyaway/resize.hpp"
#include "imaging/changes.hpp"
#include "io/colour_profile.hpp"

namespace flyaway {
namespace {

constexpr int tableSide = 52; // TABLE_SIDE

Kernel viewKernel(bool toTexture) {
    return {"view.cl", "view_draw", 0.5F, toTexture ? "#define TO_TEXTURE" : ""};
}

/// A pyramid's level with the mapping from canvas pixels to it. The kernel takes it as LAYER(name).
struct ViewLayer {
    Image image;
    Float2 corner{};
    Float2 step{};

    ViewLayer(const Pyramid& pyramid, Rect region, const View& view) {
        if (!pyramid.source()) return;
        const Size size = pyramid.source().size();
        const Position scale{static_cast<float>(size.width) / static_cast<float>(region.width()),
                             static_cast<float>(size.height) / static_cast<float>(region.height())};
        const auto [level, number] = pyramid.levelFor(view.zoom / scale.x);
        const Position toLevel{std::ldexp(scale.x, -number), std::ldexp(scale.y, -number)};
        image = level;
        corner = {(view.origin.x - static_cast<float>(region.left)) * toLevel.x,
                  (view.origin.y - static_cast<float>(region.top)) * toLevel.y};
        step = {toLevel.x / view.zoom, toLevel.y / view.zoom};
    }

    void bind(Queue::Arguments& arguments) const {
        arguments.add(image);
        arguments.add(corner);
        arguments.add(step);
    }
};

bool isStaged(const Preview& results, const View& view) {
    return results.composite.source() && results.staging == view.staging();
}

void launchView(Queue& queue, const FrameSources& sources, const View& view, const Buffer& target, bool toTexture) {
    const Preview& settled = *sources.settled;
    const Preview& results = sources.resultsFor(view);
    const Rect frame = sources.frameIn(view);
    const auto& trimap = sources.draft ? sources.draft->trimap : settled.trimap;
    queue.launch(viewKernel(toTexture), {view.size}, ViewLayer(settled.photo, settled.region, view),
                 isStaged(results, view) ? ViewLayer(results.composite, results.compositeRegion, view)
                                         : ViewLayer(results.cutout, results.region, view),
                 Int4{frame.left, frame.top, frame.right, frame.bottom}, sources.painted, trimap.buffer,
                 sources.overlay.buffer, settled.colourTable, Float2{view.origin.x, view.origin.y}, 1 / view.zoom,
                 view.pixelRatio, view.mode, view.background, int{view.colourBlind}, int{results.blendsLinear},
                 view.overlayOpacity, view.veil, view.split * static_cast<float>(view.size.width),
                 Float2{view.brushCentre.x, view.brushCentre.y}, view.brushRadius,
                 Int2{view.size.width, view.size.height}, target);
}

} // namespace

const Preview& FrameSources::resultsFor(const View& view) const {
    const Rect visible = view.visibleRegion(settled->region);
    return draft && visible.clipped(draft->region) == visible ? *draft : *settled;
}

Rect FrameSources::frameIn(const View& view) const {
    const Preview& results = resultsFor(view);
    return isStaged(results, view) ? results.frame : settled->region;
}

Rect View::visibleRegion(Rect within) const {
    const Position end = toPhoto({static_cast<float>(size.width), static_cast<float>(size.height)});
    return Rect{static_cast<int>(std::floor(origin.x)), static_cast<int>(std::floor(origin.y)),
                static_cast<int>(std::ceil(end.x)), static_cast<int>(std::ceil(end.y))}
        .clipped(within);
}

Pyramid::Pyramid(Queue& queue, const Image& source, bool linear, int levels)
    : Pyramid(queue, source, linear, levels, Pyramid()) {}

Pyramid::Pyramid(Queue& queue, const Image& source, bool linear, int levels, const Pyramid& earlier) : source_(source) {
    levels_.push_back(linear ? encodeLight(queue, source, 4, Depth::U8) : convert(queue, source, 4, Depth::U8));
    const bool patches = levels > 1 && earlier.levels_.size() > 1 && earlier.levels_[0].format == levels_[0].format;
    Rect changed = patches ? pixelsOf(changedTiles(queue, earlier.levels_[0], levels_[0]).bounds()) : Rect();
    while (std::ssize(levels_) < levels && levels_.back().size().longSide() > 256) {
        const Progress::Step step(queue.progress(), 0);
        levels_.push_back(patches && levels_.size() < earlier.levels_.size()
                              ? halveAgain(queue, levels_.back(), earlier.levels_[levels_.size()], changed)
                              : halve(queue, levels_.back(), Filter::Bilinear));
    }
    queue.finish();
}

std::pair<Image, int> Pyramid::levelFor(float zoom) const {
    constexpr float rounding = 0.001F;
    const int number =
        std::clamp(static_cast<int>(std::floor(rounding - std::log2(zoom))), 0, static_cast<int>(levels_.size()) - 1);
    return {levels_[number], number};
}

Buffer makeColourTable(Queue& queue, const Photo& photo) {
    const std::string& profile = photo.metadata.profile;
    if (!profileSuits(profile, 3)) return {};
    // The pyramids of a linear photo have the sRGB curve, which the table has to undo.
    WritablePicture steps(Format{{tableSide * tableSide, tableSide}, 4, Depth::U8});
    auto sample = steps.samples<uint8_t>().begin();
    for (int i = 0; i < tableSide * tableSide * tableSide; ++i) {
        for (const int step : {i % tableSide, i / tableSide % tableSide, i / tableSide / tableSide, 0})
            *sample++ = static_cast<uint8_t>(5 * step);
    }
    const Picture lattice = std::move(steps);
    const Image stored = photo.metadata.linear ? decodeLight(queue, queue.upload(lattice)) : queue.upload(lattice);
    const Picture shown = queue.download(convert(
        queue, queue.upload(convertProfile(queue.progress(), queue.download(stored), profile, {})), 4, Depth::U8));
    const auto near = [](int a, int b) { return std::abs(a - b) <= 1; };
    return std::ranges::equal(shown.samples<uint8_t>(), lattice.samples<uint8_t>(), near) ? Buffer()
                                                                                          : queue.upload(shown).buffer;
}

Picture drawView(Queue& queue, const FrameSources& sources, const View& view) {
    const Image frame = queue.image({view.size, 4, Depth::U8});
    launchView(queue, sources, view, frame.buffer, false);
    return queue.download(frame);
}

void drawView(Queue& queue, const FrameSources& sources, const View& view, const SharedTexture& texture) {
    texture.draw(queue, [&](const Buffer& target) { launchView(queue, sources, view, target, true); });
}

void preloadView(Queue& queue) {
    preloadOverlay(queue);
    if (queue.device().sharesWithGl()) {
        try {
            return queue.preload(viewKernel(true));
        } catch (const DeviceFailure&) {
            queue.device().stopSharingWithGl();
        }
    }
    queue.preload(viewKernel(false));
}

} // namespace flyaway
