#include "network/network.hpp"

#include <algorithm>

namespace flyaway {
namespace {

/// As Layer in kernels/network.cl.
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

Tensor convolve(Queue& queue, const Band& band, const NetworkLayer& layer, const Buffer& values, int start,
                const Tensor& source, const Tensor& added) {
    constexpr int blockPixels = 8; // BLOCK
    constexpr float productsInNanosecond = 70;
    Tensor result = Tensor::on(queue, band.count(layer.reach), layer.level, layer.outputs);
    const LayerShape shape{layer.kind,   layer.inputs, layer.outputs, layer.level,
                           source.tiles, result.tiles, added.tiles,   layer.rectified};
    const int lanes = queue.device().info().lanes;
    const bool wide = (lanes == panelChannels || lanes == 1) && layer.outputs % (2 * panelChannels) == 0;
    const int channelsInItem = wide ? 2 * lanes : lanes;
    const auto products = static_cast<float>(layer.taps() * layer.inputs * channelsInItem * blockPixels);
    queue.launch({"network.cl", wide ? "network_wide_layer" : "network_layer", products / productsInNanosecond},
                 productGrid(queue, layer.outputs, channelsInItem, divideUp(result.pixels(), blockPixels)), band, shape,
                 source.values, values, start, added.values, result.values);
    return result;
}

} // namespace

Network::Network(Queue& queue, std::span<const WeightedLayer> layers) {
    std::vector<float> all;
    for (const auto& [layer, values] : layers) {
        layers_.push_back(layer);
        starts_.push_back(static_cast<int>(all.size()));
        all.insert(all.end(), values.samples<float>().begin(), values.samples<float>().end());
    }
    values_ = queue.upload<float>(all);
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
