// Writes training examples to standard output for train.py: drawn scenes, as the product's own kernels see them.
//
// An example is three ints (width, height, tile count), the corner of each tile, the network's inputs on those
// tiles, and the true alpha of the whole picture.
#include <CLI/CLI.hpp>
#include <iostream>

#include "matting/refiner.hpp"
#include "matting/shared_sampling.hpp"
#include "scenes/random.hpp"
#include "scenes/scene.hpp"

using namespace flyaway;

namespace {

template <class Value>
void write(std::span<Value> values) {
    std::cout.write(reinterpret_cast<const char*>(values.data()), static_cast<std::streamsize>(values.size_bytes()));
}

void writeExample(Queue& queue, const scenes::Scene& scene, const Band& band, const Buffer& inputs) {
    const int tiles = band.count(Band::Visible);
    const std::array header{scene.photo.size().width, scene.photo.size().height, tiles};
    write<const int>(header);
    write(std::span(band.corners()).first(tiles));
    write(queue.download({inputs, {{tileSide * tileSide * refinerInputs, tiles}}}).samples<float>());
    write(scene.alpha.samples<float>());
}

void writeBaseExample(Queue& queue, uint64_t seed) {
    scenes::Random random(~seed);
    const float scale = random.chance(0.75F) ? 1 : random.uniform(1, 1.6F);
    const int side = static_cast<int>(random.uniform(260, 320) * std::sqrt(scale));
    const auto scene = scenes::randomScene({side, side}, seed, scale);
    const Trimap trimap(queue, queue.upload(scene.labels));
    const SharedSampling sampling(queue, queue.upload(scene.photo), trimap, SharedSampling::beforeRefiner);
    const Band band(queue, trimap.unknownTiles());
    const Buffer estimate = sampling.estimate(queue, band);
    writeExample(queue, scene, band, makeRefinerInputs(queue, band, Band::Visible, sampling.guide(), trimap.labels(), estimate));
}

} // namespace

int main(int argc, char** argv) try {
    CLI::App app("Writes training examples until standard output closes");
    std::string stage;
    uint64_t seed = 0;
    app.add_option("stage", stage)->required()->check(CLI::IsMember({"base", "detail"}));
    app.add_option("seed", seed, "The first scene")->required();
    CLI11_PARSE(app, argc, argv);

    const Device device;
    Queue queue(device);
    while (std::cout.flush()) writeBaseExample(queue, seed++);
    return 0;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
