#include "network/network.hpp"

#include <algorithm>
#include <optional>

namespace flyaway {
namespace {

/// As Layer in kernels/layer.clh.
struct LayerShape {
    NetworkLayer::Kind kind;
    int inputs;
    int outputs;
    int level;
    int sourceTiles;
    int tiles;
    int addedTiles;
    int rectified;
};

/// SQUARES and MOST_CHANNELS of kernels/winograd.clh.
constexpr int squaresInItem = 12;
constexpr int mostWinogradChannels = 64;

/// One size of the squares of results that are worked out together.
struct Winograd {
    int side;
    std::string_view file;
    std::string_view weightsKernel;
    std::string_view layerKernel;

    int points() const { return (side + 2) * (side + 2); }
};

std::optional<Winograd> winogradFor(const Queue& queue, const NetworkLayer& layer) {
    const int pixels = tileSide >> layer.level;
    if (queue.device().info().lanes == 1 || layer.kind != NetworkLayer::Kind::Spatial || pixels < 2 ||
        std::max(layer.inputs, layer.outputs) > mostWinogradChannels)
        return {};
    if (pixels == 2) return Winograd{2, "small_winograd.cl", "small_winograd_weights", "small_winograd_layer"};
    return Winograd{4, "winograd.cl", "winograd_weights", "winograd_layer"};
}

struct Launch {
    Kernel kernel;
    Grid grid;
};

Launch launchFor(const Queue& queue, const NetworkLayer& layer, int pixels) {
    constexpr float productsInNanosecond = 50;
    if (const auto winograd = winogradFor(queue, layer)) {
        // The transforms add a third.
        const auto products =
            1.33F * static_cast<float>(winograd->points() * layer.inputs * layer.outputs * squaresInItem);
        return {{winograd->file, winograd->layerKernel, products / productsInNanosecond},
                Grid::ofGroups({1, divideUp(pixels, winograd->side * winograd->side * squaresInItem)}, {1, 1})};
    }
    const int lanes = queue.device().info().lanes;
    const bool narrow = (lanes == panelChannels || lanes == 1) && layer.outputs % (2 * panelChannels) != 0;
    const int channelsInItem = narrow ? lanes : 2 * lanes;
    const int rows = productRows(queue);
    const auto products = static_cast<float>(layer.taps() * layer.inputs * channelsInItem * rows);
    const int summed = layer.kind == NetworkLayer::Kind::Up ? pixels / 4 : pixels;
    return {{"network.cl", narrow ? "network_narrow_layer" : "network_layer", products / productsInNanosecond},
            productGrid(queue, layer.outputs, channelsInItem, divideUp(summed, rows))};
}

Tensor convolve(Queue& queue, const Band& band, const NetworkLayer& layer, const Buffer& values, int start,
                const Tensor& source, const Tensor& added) {
    Tensor result = Tensor::on(queue, band.count(layer.reach), layer.level, layer.outputs);
    const LayerShape shape{layer.kind,   layer.inputs, layer.outputs, layer.level,
                           source.tiles, result.tiles, added.tiles,   layer.rectified};
    const auto [kernel, grid] = launchFor(queue, layer, result.pixels());
    queue.launch(kernel, grid, band, shape, source.values, values, start, added.values, result.values);
    return result;
}

} // namespace

Network::Network(Queue& queue, std::span<const WeightedLayer> layers) {
    // The zeros that stand in for a missing tile: as many of its rows as a kernel reads from one place.
    size_t zeros = 0;
    for (const WeightedLayer& each : layers) zeros = std::max<size_t>(zeros, 4 * tileSide * each.layer.inputs);
    std::vector<float> all(zeros);
    for (const auto& [layer, values] : layers) {
        layers_.push_back(layer);
        starts_.push_back(static_cast<int>(all.size()));
        const auto given = values.samples<float>();
        all.insert(all.end(), given.begin(), given.begin() + layer.outputs);
        if (const auto winograd = winogradFor(queue, layer))
            all.resize(all.size() + winograd->points() * static_cast<size_t>(layer.inputs) * layer.outputs);
        all.insert(all.end(), given.begin() + layer.outputs, given.end());
    }
    values_ = queue.upload<float>(all);
    for (size_t i = 0; i < layers_.size(); ++i) {
        const NetworkLayer& layer = layers_[i];
        const auto winograd = winogradFor(queue, layer);
        if (!winograd) continue;
        queue.launch({winograd->file, winograd->weightsKernel, 20}, {{layer.outputs, layer.inputs}}, layer.inputs,
                     layer.outputs, starts_[i], values_);
    }
}

Tensor Network::run(Queue& queue, const Band& band, const Tensor& inputs, const Observer& observer) const {
    std::vector<Tensor> results{inputs};
    for (size_t i = 0; i < layers_.size(); ++i) {
        const NetworkLayer& layer = layers_[i];
        const Tensor added = layer.added < 0 ? Tensor{} : results[layer.added];
        results.push_back(convolve(queue, band, layer, values_, starts_[i], results[layer.source], added));
        if (observer) observer(results.back());

        for (const int used : {layer.source, layer.added}) {
            const auto needs = [&](const NetworkLayer& later) { return later.source == used || later.added == used; };
            if (used >= 0 && std::ranges::none_of(std::span(layers_).subspan(i + 1), needs)) results[used] = {};
        }
    }
    return results.back();
}

} // namespace flyaway
