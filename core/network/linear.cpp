#include "network/linear.hpp"

#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"
#include "network/product.hpp"

namespace flyaway {
namespace {

/// The most channels that the work-items of a group cover. They read so many biases and weights, wanted or not.
constexpr int widestGroup = 4 * panelChannels;

WritablePicture zeros(Size size) {
    WritablePicture picture(Format{size});
    std::ranges::fill(picture.samples<float>(), 0.F);
    return picture;
}

Picture inPanels(Progress& progress, const Picture& weights, int inputs) {
    const Size size = weights.size();
    WritablePicture panels(Format{{inputs * panelChannels, roundUp(size.height, widestGroup) / panelChannels}});
    parallelFor(progress, panels.size().height, [&](int number) {
        const auto panel = panels.row<float>(number);
        const int first = number * panelChannels;
        const int outputs = std::min(panelChannels, size.height - first);
        if (outputs < panelChannels || size.width < inputs) std::ranges::fill(panel, 0.F);
        for (int output = 0; output < outputs; ++output) {
            const auto row = weights.row<float>(first + output);
            for (size_t input = 0; input < row.size(); ++input) panel[input * panelChannels + output] = row[input];
        }
    });
    return panels;
}

} // namespace

LinearWeights LinearWeights::read(Safetensors& file, const std::string& name, const Safetensors::Shape& shape) {
    return {file.read(name + ".weight", shape), file.read(name + ".bias", {shape.front()})};
}

LinearWeights LinearWeights::readEnlarging(Safetensors& file, const std::string& name, int inputs, int outputs) {
    const Picture stored = file.read(name + ".weight", {inputs, outputs, 2, 2});
    const Picture bias = file.read(name + ".bias", {outputs});
    WritablePicture weights(Format{{inputs, 4 * outputs}});
    WritablePicture biases(Format{{4 * outputs, 1}});
    for (int part = 0; part < 4; ++part) {
        biases.paste(bias, {part * outputs, 0});
        for (int output = 0; output < outputs; ++output) {
            const auto row = weights.row<float>(part * outputs + output);
            for (int input = 0; input < inputs; ++input) row[input] = stored.row<float>(input)[4 * output + part];
        }
    }
    return {std::move(weights), std::move(biases)};
}

LinearWeights LinearWeights::stacked(std::initializer_list<LinearWeights> layers) {
    int outputs = 0;
    for (const LinearWeights& layer : layers) outputs += layer.weights.size().height;
    WritablePicture weights(Format{{layers.begin()->weights.size().width, outputs}});
    WritablePicture biases(Format{{outputs, 1}});
    int first = 0;
    for (const LinearWeights& layer : layers) {
        weights.paste(layer.weights, {0, first});
        biases.paste(layer.biases, {first, 0});
        first += layer.weights.size().height;
    }
    return {std::move(weights), std::move(biases)};
}

LinearWeights LinearWeights::followedBy(const LinearWeights& next) const {
    WritablePicture folded = zeros({weights.size().width, next.weights.size().height});
    WritablePicture foldedBiases = next.biases.copy();
    for (int output = 0; output < folded.size().height; ++output) {
        const auto gains = next.weights.row<float>(output);
        const auto row = folded.row<float>(output);
        for (int between = 0; between < weights.size().height; ++between) {
            std::ranges::transform(row, weights.row<float>(between), row.begin(),
                                   [&](float total, float weight) { return total + gains[between] * weight; });
        }
        foldedBiases.samples<float>()[output] +=
            std::inner_product(gains.begin(), gains.end(), biases.samples<float>().begin(), 0.F);
    }
    return {std::move(folded), std::move(foldedBiases)};
}

LinearWeights LinearWeights::scaledBy(const Picture& gains) const {
    WritablePicture scaled = weights.copy();
    WritablePicture scaledBiases = biases.copy();
    for (int output = 0; output < scaled.size().height; ++output) {
        const float gain = gains.samples<float>()[output];
        for (float& weight : scaled.row<float>(output)) weight *= gain;
        scaledBiases.samples<float>()[output] *= gain;
    }
    return {std::move(scaled), std::move(scaledBiases)};
}

Linear::Linear(Queue& queue, const LinearWeights& layer)
    : inputs_(roundUp(layer.weights.size().width, panelChannels)),
      weights_(queue.upload(inPanels(queue.progress(), layer.weights, inputs_)).buffer) {
    const int outputs = layer.weights.size().height;
    WritablePicture padded = zeros({roundUp(outputs, widestGroup), 1});
    padded.paste(layer.biases, {0, 0});
    biases_ = Tokens::of(queue, {1, 1}, std::move(padded));
    biases_.channels = roundUp(outputs, panelChannels);
}

Tokens Linear::operator()(Queue& queue, const Tokens& source, const Options& options) const {
    if (source.channels != inputs_) throw std::logic_error("A linear layer was given tokens of another width.");
    constexpr float productsInNanosecond = 45;
    const int lanes = queue.device().info().lanes;
    const int rowsInItem = productRows(queue);
    const int channelsInItem = lanes == 1 ? 4 : 2 * lanes;
    Tokens result = Tokens::on(queue, source.grid, biases_.channels);
    const auto products = static_cast<float>(inputs_ * rowsInItem * channelsInItem);
    queue.launch({"linear.cl", "linear", products / productsInNanosecond},
                 productGrid(queue, result.channels, channelsInItem, divideUp(source.count(), rowsInItem)), source,
                 biases_.values, weights_, options.added, options.activation, result);
    return result;
}

} // namespace flyaway
