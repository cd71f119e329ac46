#include "flyaway/foreground.hpp"

#include "flyaway/resize.hpp"
#include "imaging/changes.hpp"
#include "matting/cutout_memory.hpp"
#include "matting/layer_solver.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "foreground.cl";
/// The level that has one pixel for each tile.
constexpr int broadLevel = 4;
/// The long side of a level on which a solver's first window spans a good part of the picture.
constexpr int overview = 48;

Size sizeAt(Size photo, int level) {
    return {divideUp(photo.width, 1 << level), divideUp(photo.height, 1 << level)};
}

/// The first level, from `level` on, that is no longer than this.
int levelWithin(Size photo, int longSide, int level = 0) {
    while (sizeAt(photo, level).longSide() > longSide) ++level;
    return level;
}

/// Writes a photo's clean colours under a matte.
struct Renderer {
    Queue& queue;
    const Image& photo;
    const Image& alpha;
    const ForegroundOptions& options;
    /// For the clear pixels, which are otherwise black.
    Image extension;

    LayerSolver solver() const { return {queue, photo, alpha, {options.blending}}; }

    /// They depend on all of the matte. The fewer their bits, the less of them a small change to it alters.
    Image broadLayers() const {
        if (!options.clean) return {};
        const Progress::Step step(queue.progress(), 0.1F);
        const bool plain = photo.format.depth == Depth::U8 && options.blending == Blending::Encoded;
        return solver().layers(TileSet::all(sizeAt(photo.size(), broadLevel)),
                               {broadLevel, levelWithin(photo.size(), overview, broadLevel)},
                               plain ? Depth::U8 : solver().fullDepth());
    }

    /// Without layers, soft pixels get the photo's colours.
    void store(const Band& band, const Buffer& layers, const Image& result) const {
        queue.launch({file, "foreground_store_tiles", 3}, band.grid(Band::Own), band, band.first(), layers ? 1 : 0,
                     layers, photo, alpha, extension, options.blending, result);
    }

    /// Cleans the soft tiles among the wanted ones.
    void clean(const TileSet& wanted, const Image& broad, const Image& result) const {
        if (!options.clean) return;
        const Progress::Step step(queue.progress(), 0.9F);
        TileSet soft(alpha.size());
        const Image marks = queue.image({soft.grid(), 1, Depth::U8});
        const Rect searched = wanted.bounds().grown(1);
        queue.launch({file, "foreground_find_soft", 60}, {soft.grid(), false}, alpha,
                     Int4{searched.left, searched.top, searched.right, searched.bottom}, marks.buffer);
        std::ranges::copy(queue.download(marks).samples<uint8_t>(), soft.marks().begin());
        solver().solve(soft, soft & wanted, {0, broadLevel - 1}, broad,
                       [&](const Band& band, const Buffer& layers) { store(band, layers, result); });
    }

    Image whole(int channels, const Image& broad) const {
        Image result = queue.image({photo.size(), channels, options.depth});
        queue.launch({file, "foreground_store_plain", 1}, {photo.size()}, photo, alpha, extension, options.blending,
                     result);
        clean(TileSet::all(photo.size()), broad, result);
        return result;
    }

    Image patched(const CutoutMemory& earlier, const Image& broad) const {
        const TileSet changed = changedTiles(queue, earlier.alpha, alpha);
        if (changed.count() == 0) return earlier.cutout;
        Image result = copyOf(queue, earlier.cutout);
        store(Band(queue, changed), {}, result);
        TileSet revised = changed;
        if (options.clean) {
            const TileSet moved = changedPixels(queue, earlier.broad, broad, photo.size());
            revised = (changed | moved).grown(LayerSolver::reach(broadLevel - 1, 2));
            clean(revised, broad, result);
        }
        noteRevision(earlier.cutout, result, revised);
        return result;
    }
};

} // namespace

Image cutOutAgain(Queue& queue, const Image& photo, const Image& alpha, const ForegroundOptions& options,
                  CutoutMemory& memory) {
    const Renderer renderer{queue, photo, alpha, options};
    const Image broad = renderer.broadLayers();
    const bool alike = memory.photo == photo.identity() && memory.options == options;
    Image cutout = alike ? renderer.patched(memory, broad) : renderer.whole(photo.format.colourChannels() + 1, broad);
    queue.finish();
    memory = {photo.identity(), options, alpha, broad, cutout};
    return cutout;
}

Image cutOut(Queue& queue, const Image& photo, const Image& alpha, const ForegroundOptions& options) {
    const Renderer renderer{queue, photo, alpha, options};
    return renderer.whole(photo.format.colourChannels() + 1, renderer.broadLayers());
}

Image foregroundColours(Queue& queue, const Image& photo, const Image& alpha, const ForegroundOptions& options) {
    Renderer renderer{queue, photo, alpha, options};
    // Nobody sees the extension but through a wider mask, so a small picture will do.
    const Image small = asStep(queue.progress(), 0.2F, [&] {
        const LayerSolver solver = renderer.solver();
        const LayerSolver::Levels levels{levelWithin(photo.size(), 256), levelWithin(photo.size(), 4)};
        const Image layers =
            solver.layers(TileSet::all(sizeAt(photo.size(), levels.finest)), levels, solver.fullDepth());
        Image colours = queue.image({layers.size(), 3, layers.format.depth});
        queue.launch({file, "foreground_interleave"}, {layers.size()}, layers, colours);
        return colours;
    });
    renderer.extension = asStep(queue.progress(), 0.2F,
                                [&] { return resize(queue, small, photo.size(), {.filter = Filter::Bilinear}); });
    const Progress::Step step(queue.progress(), 0.6F);
    return renderer.whole(photo.format.colourChannels(), renderer.broadLayers());
}

} // namespace flyaway
