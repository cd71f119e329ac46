#include "matting/refiner.hpp"

#include <cstring>

namespace flyaway {
namespace {

constexpr std::string_view file = "refiner.cl";
constexpr int blockPixels = 8; // BLOCK
constexpr int itemsInRow = 64;

/// As Layer in kernels/refiner.cl.
struct LayerShape {
    Refiner::Kind kind;
    int inputs;
    int outputs;
    int level;
    int sourceTiles;
    int tiles;
    int addedTiles;
    int rectified;
};

int tapsOf(Refiner::Kind kind) {
    if (kind == Refiner::Kind::Spatial) return 9;
    return kind == Refiner::Kind::Down ? 4 : 1;
}

/// One row for each tile.
Format activationsOf(int tiles, int level, int channels) {
    const int side = tileSide >> level;
    return {{side * side * channels, tiles}};
}

} // namespace

Buffer makeRefinerInputs(Queue& queue, const Band& band, Band::Reach reach, const Guide& guide, const Image& labels,
                         const Buffer& estimate) {
    Buffer inputs = queue.buffer(activationsOf(band.count(reach), 0, refinerInputs).bytes());
    queue.launch({file, "refiner_inputs", 4}, band.grid(reach), band, guide, labels.buffer, estimate, inputs);
    return inputs;
}

Refiner::Refiner(Queue& queue, std::string_view weightsFile) {
    while (!weightsFile.empty()) {
        Layer& layer = layers_.emplace_back();
        std::memcpy(&layer, weightsFile.data(), sizeof layer);
        const size_t values = layer.inputs + static_cast<size_t>(tapsOf(layer.kind) * layer.inputs + 1) * layer.outputs;
        weights_.push_back(queue.upload<char>(weightsFile.substr(sizeof layer, values * sizeof(float))));
        weightsFile.remove_prefix(sizeof layer + values * sizeof(float));
    }
}

Buffer Refiner::run(Queue& queue, const Band& band, const Buffer& inputs, const Observer& observer) const {
    std::vector<Image> results{{inputs, activationsOf(band.count(reach()), 0, refinerInputs)}};
    const int lanes = queue.device().info().lanes;
    for (size_t i = 0; i < layers_.size(); ++i) {
        const Layer& layer = layers_[i];
        const Image source = results[layer.source];
        const Image added = layer.added < 0 ? Image{} : results[layer.added];
        const int tiles = band.count(layer.reach);
        const Image result = queue.image(activationsOf(tiles, layer.level, layer.outputs));
        const LayerShape shape{layer.kind,           layer.inputs, layer.outputs,       layer.level,
                               source.size().height, tiles,        added.size().height, layer.rectified};

        const bool wide = lanes == 16 && layer.outputs % 32 == 0;
        const int channelsInItem = wide ? 2 * lanes : lanes;
        const int pixels = tiles * result.size().width / layer.outputs;
        const int items = divideUp(pixels, blockPixels) * (layer.outputs / channelsInItem);
        const auto cost = static_cast<float>(tapsOf(layer.kind) * layer.inputs * channelsInItem * blockPixels) / 70;
        queue.launch({file, wide ? "refiner_wide_layer" : "refiner_layer", cost},
                     {{itemsInRow, divideUp(items, itemsInRow)}, false}, band, shape, source.buffer, weights_[i],
                     added.buffer, result.buffer);
        if (observer) observer(layer, result);
        results.push_back(result);

        for (const int used : {layer.source, layer.added}) {
            const auto needs = [&](const Layer& later) { return later.source == used || later.added == used; };
            if (used >= 0 && std::ranges::none_of(std::span(layers_).subspan(i + 1), needs)) results[used] = {};
        }
    }
    return results.back().buffer;
}

Buffer Refiner::refine(Queue& queue, const Band& band, const Guide& guide, const Image& labels,
                       const Buffer& estimate) const {
    const Buffer inputs = makeRefinerInputs(queue, band, reach(), guide, labels, estimate);
    const Buffer gains = run(queue, band, inputs);
    Buffer alpha = band.planes(queue, 1);
    queue.launch({file, "refiner_correct", 3}, band.grid(Band::Stored), band, band.count(Band::Active), inputs, gains,
                 estimate, alpha);
    return alpha;
}

} // namespace flyaway
