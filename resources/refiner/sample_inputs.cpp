// Gives sampler.py what the base network sees of a scene, as the product's own kernels make it.
//
// For each scene it reads a width and a height, an 8-bit RGB photo and its labels. It writes the number of tiles, the
// corner of each, and their inputs.
#include <iostream>

#include "flyaway/trimap.hpp"
#include "matting/refiner.hpp"
#include "matting/shared_sampling.hpp"

using namespace flyaway;

namespace {

Image read(Queue& queue, Format format) {
    WritablePicture picture(format);
    std::cin.read(picture.samples<char>().data(), static_cast<std::streamsize>(format.bytes()));
    return queue.upload(Picture(std::move(picture)));
}

template <class Value>
void write(std::span<Value> values) {
    std::cout.write(reinterpret_cast<const char*>(values.data()), static_cast<std::streamsize>(values.size_bytes()));
}

} // namespace

int main() try {
    std::ios::sync_with_stdio(false);
    const Device device;
    Queue queue(device);
    const Refiner refiner(queue, baseWeights(), false);
    for (Size size; std::cin.read(reinterpret_cast<char*>(&size), sizeof size);) {
        const Image photo = read(queue, {size, 3, Depth::U8});
        const Trimap trimap(queue, read(queue, {size, 1, Depth::U8}));
        const Band band(queue, trimap.unknownTiles());
        const Buffer estimate =
            SharedSampling(queue, photo, trimap, SharedSampling::beforeRefiner).estimate(queue, band);
        const Tensor inputs = refiner.inputs(queue, band, {queue, photo, trimap.labels()}, {}, estimate);
        write(std::span(&inputs.tiles, 1));
        write(std::span(band.corners()).first(inputs.tiles));
        write(queue.download({inputs.values, inputs.format()}).samples<float>());
        std::cout.flush();
    }
    return 0;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
