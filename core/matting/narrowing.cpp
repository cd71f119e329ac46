#include "matting/narrowing.hpp"

namespace flyaway {
namespace {

Trimap narrowed(Queue& queue, const Image& labels, const Image& coarseMatte, float tolerance, const Image& photo,
                const Buffer& chosen) {
    const Image result = queue.image(labels.format);
    const Size tiles{divideUp(labels.size().width, tileSide), divideUp(labels.size().height, tileSide)};
    queue.launch({"narrowing.cl", "narrowing_apply", photo ? 1000.F : 100.F}, {tiles, false}, labels, coarseMatte,
                 tolerance, photo, chosen, result.buffer);
    return {queue, result};
}

} // namespace

Trimap narrowed(Queue& queue, const Image& labels, const Image& coarseMatte) {
    return narrowed(queue, labels, coarseMatte, 0, {}, {});
}

Trimap narrowedWhereWide(Queue& queue, const Image& labels, const Image& coarseMatte, const Image& photo,
                         const TileSet& wide) {
    constexpr float haze = 0.05F;
    return narrowed(queue, labels, coarseMatte, haze, photo, queue.upload(wide.marks()));
}

} // namespace flyaway
