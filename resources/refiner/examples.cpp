// Writes training examples to standard output for train.py: drawn scenes, as the product's own kernels see them.
//
// An example is three ints (width, height, tile count), the corner of each tile, the network's inputs on those
// tiles, and the true alpha of the whole picture.
#include <CLI/CLI.hpp>
#include <iostream>

#include "flyaway/best_matte.hpp"
#include "flyaway/resize.hpp"
#include "matting/coarse_to_fine.hpp"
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

void writeExample(Queue& queue, const scenes::Scene& scene, const Band& band, Band::Reach reach, const Guide& guide,
                  const Buffer& estimate) {
    const Buffer inputs = makeRefinerInputs(queue, band, reach, guide, queue.upload(scene.labels), estimate);
    const int tiles = band.count(reach);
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
    writeExample(queue, scene, band, Band::Visible, sampling.guide(), sampling.estimate(queue, band));
}

void writeDetailExample(Queue& queue, uint64_t seed) {
    scenes::Random random(~seed);
    // Most large photos are softer than their pixels.
    const float enlargement = random.chance(0.5F) ? 1 : random.logUniform(1.2F, 3.5F);
    const float scale = enlargement > 1 ? random.uniform(1, 1.3F) : random.uniform(1, 2.2F);
    const int side = static_cast<int>(std::max(360 / enlargement, 200.F));
    auto scene = scenes::randomScene({side, side}, seed, scale);
    const auto larger = static_cast<int>(static_cast<float>(side) * enlargement);
    const Rect middle = Rect::of({larger, larger}).grown(std::min((420 - larger) / 2, 0));
    for (auto [picture, filter] : {std::pair{&scene.photo, Filter::Bicubic},
                                   {&scene.alpha, Filter::Bicubic},
                                   {&scene.labels, Filter::Nearest}}) {
        *picture =
            queue.download(resize(queue, queue.upload(*picture), {larger, larger}, {.filter = filter})).crop(middle);
    }
    WritablePicture clamped = scene.alpha.copy();
    for (float& alpha : clamped.samples<float>()) alpha = std::clamp(alpha, 0.F, 1.F);
    scene.alpha = std::move(clamped);

    const Image photo = queue.upload(scene.photo);
    const Trimap trimap(queue, queue.upload(scene.labels));
    const Trimap halved = trimap.halved(queue);
    if (!halved.hasBoth() || trimap.unknownPixels() == 0) return;
    const CoarseLevel coarse(queue, photo, trimap, halved,
                             [&](const Image& small, const Trimap& known) { return bestMatte(queue, small, known); });
    if (coarse.trimap().unknownPixels() == 0) return;
    scene.labels = queue.download(coarse.trimap().labels());
    const Guide guide(queue, photo, coarse.trimap().labels());
    const Band band(queue, coarse.trimap().unknownTiles());
    writeExample(queue, scene, band, Band::Active, guide, coarse.enlarged(queue, band, guide));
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
    while (std::cout.flush()) (stage == "base" ? writeBaseExample : writeDetailExample)(queue, seed++);
    return 0;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
