#include "flyaway/foreground.hpp"

#include <limits>

#include "flyaway/resize.hpp"
#include "imaging/band.hpp"

namespace flyaway {
namespace {

constexpr std::string_view file = "foreground.cl";

/// How freely the hue of a thin pixel follows the photo. Layers that a finer matte starts from have to explain it all.
constexpr float forCutouts = 0.15F;
constexpr float forMatting = 1;

/// Solves each level of a pyramid from the one above it. Level n has every 2^n-th pixel.
class Solver {
public:
    Solver(Queue& queue, const Image& photo, const Image& alpha, Blending blending, float hueFreedom = forCutouts)
        : queue_(queue), photo_(photo), alpha_(alpha), blending_(blending), hueFreedom_(hueFreedom) {}

    using Store = std::function<void(const Band&, const Buffer& layers)>;

    void solve(const TileSet& tiles, int level, const Store& store) const {
        const Size size = tiles.picture();
        Layers coarse;
        if (size.longSide() > 4) {
            const Progress::Step step(queue_.progress(), 0.4F);
            coarse = layers(tiles.coarser(), level + 1);
        }
        const Progress::Step step(queue_.progress(), 0.6F);
        const int steps = size.longSide() <= 32 ? 10 : level > 0 ? 4 : 3;
        const float white = photo_.format.depth == Depth::F32 ? std::numeric_limits<float>::max() : 1;
        forEachBand(queue_, tiles, {.mostTiles = 1024}, [&](const Band& band) {
            const Buffer given = band.planes(queue_, 4);
            Buffer current = band.planes(queue_, 6);
            Buffer next = band.planes(queue_, 6);
            queue_.launch({file, "foreground_seed", 6}, band.grid(Band::Stored), band, band.count(Band::Active), photo_,
                          alpha_, level, blending_, coarse.foreground, coarse.background, given, current, next);
            for (int i = 0; i < steps; ++i) {
                queue_.launch({file, "foreground_relax", 2}, band.grid(Band::Active), band,
                              Int2{size.width, size.height}, white, hueFreedom_, given, current, next);
                std::swap(current, next);
            }
            store(band, current);
        });
    }

    Layers layers(const TileSet& tiles, int level) const {
        const Format format{tiles.picture(), 3, std::max(photo_.format.depth, Depth::U16)};
        Layers result{queue_.image(format), queue_.image(format)};
        solve(tiles, level, [&](const Band& band, const Buffer& planes) {
            queue_.launch({file, "foreground_store_level", 3}, band.grid(Band::Own), band, planes, result.foreground,
                          result.background);
        });
        return result;
    }

private:
    Queue& queue_;
    const Image& photo_;
    const Image& alpha_;
    Blending blending_;
    float hueFreedom_;
};

TileSet softTiles(Queue& queue, const Image& alpha) {
    TileSet tiles(alpha.size());
    const Image marks = queue.image({tiles.grid(), 1, Depth::U8});
    queue.launch({file, "foreground_find_soft", 60}, {tiles.grid(), false}, alpha, marks.buffer);
    std::ranges::copy(queue.download(marks).samples<uint8_t>(), tiles.marks().begin());
    return tiles;
}

Image render(Queue& queue, const Image& photo, const Image& alpha, const ForegroundOptions& options, int channels,
             const Image& extension) {
    Image result = queue.image({photo.size(), channels, options.depth});
    queue.launch({file, "foreground_store_plain", 1}, {photo.size()}, photo, alpha, extension, options.blending,
                 result);
    if (!options.clean) return result;
    Solver(queue, photo, alpha, options.blending)
        .solve(softTiles(queue, alpha), 0, [&](const Band& band, const Buffer& planes) {
            queue.launch({file, "foreground_store_soft", 3}, band.grid(Band::Own), band, planes, photo, alpha,
                         extension, options.blending, result);
        });
    return result;
}

} // namespace

Layers estimateLayers(Queue& queue, const Image& photo, const Image& alpha, const TileSet& tiles, Blending blending) {
    return Solver(queue, photo, alpha, blending, forMatting).layers(tiles, 0);
}

Image cutOut(Queue& queue, const Image& photo, const Image& alpha, const ForegroundOptions& options) {
    return render(queue, photo, alpha, options, photo.format.colourChannels() + 1, {});
}

Image foregroundColours(Queue& queue, const Image& photo, const Image& alpha, const ForegroundOptions& options) {
    // Nobody sees the extension but through a wider mask, so a small picture will do.
    int level = 0;
    Size small = photo.size();
    for (; small.longSide() > 256; ++level) small = small.halved();
    TileSet everywhere(small);
    std::ranges::fill(everywhere.marks(), 1);
    Image extension;
    {
        const Progress::Step step(queue.progress(), 0.2F);
        extension = Solver(queue, photo, alpha, options.blending).layers(everywhere, level).foreground;
    }
    {
        const Progress::Step step(queue.progress(), 0.2F);
        extension = resize(queue, extension, photo.size(), {.filter = Filter::Bilinear});
    }
    const Progress::Step step(queue.progress(), 0.6F);
    return render(queue, photo, alpha, options, photo.format.colourChannels(), extension);
}

} // namespace flyaway
