#include "imaging/morphology.hpp"

#include <cmath>
#include <numbers>

#include "imaging/flat_tiles.hpp"

namespace flyaway {
namespace {

/// As Tap in kernels/morphology.cl.
struct Tap {
    int dx;
    int dy;
    /// How much of the neighbour counts, on the rim of the disc.
    float cover;
};

int reachOf(float radius) {
    return static_cast<int>(std::ceil(radius));
}

std::vector<Tap> discTaps(float radius) {
    std::vector<Tap> taps;
    const int reach = reachOf(radius);
    for (int dy = -reach; dy <= reach; ++dy) {
        for (int dx = -reach; dx <= reach; ++dx) {
            const auto cover = static_cast<float>(std::min(radius + 1 - std::hypot(dx, dy), 1.0));
            if (cover > 0 && (dx != 0 || dy != 0)) taps.push_back({dx, dy, cover});
        }
    }
    return taps;
}

std::vector<Tap> ringTaps(int radius) {
    constexpr int count = 16;
    std::vector<Tap> taps;
    for (int i = 0; i < count; ++i) {
        const double angle = 2 * std::numbers::pi * i / count;
        taps.push_back({static_cast<int>(std::lround(radius * std::cos(angle))),
                        static_cast<int>(std::lround(radius * std::sin(angle))), 1});
    }
    return taps;
}

Image dilateInSteps(Queue& queue, const Image& image, const Image& flats, float size, float sign) {
    // Discs on a ring no wider than they are cover a disc of both radii, so the work grows with the logarithm.
    const int ring = size > 3 ? static_cast<int>(size / 2) : 0;
    const Image inner = ring > 0 ? dilateInSteps(queue, image, flats, size - static_cast<float>(ring), sign) : image;
    const auto taps = ring > 0 ? ringTaps(ring) : discTaps(size);
    Image result = queue.image(image.format);
    queue.launch({"morphology.cl", "morphology_dilate", static_cast<float>(taps.size()) / 12}, {image.size()}, inner,
                 flats, queue.upload<Tap>(taps), static_cast<int>(taps.size()), ring > 0 ? ring : reachOf(size), sign,
                 result);
    return result;
}

} // namespace

Image dilate(Queue& queue, const Image& image, float radius) {
    if (radius == 0) return image;
    const float size = std::abs(radius);
    return dilateInSteps(queue, image, flatTiles(queue, image, reachOf(size)), size, std::copysign(1.F, radius));
}

} // namespace flyaway
