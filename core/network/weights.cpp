#include "network/weights.hpp"

#include <Imath/half.h>

#include <algorithm>
#include <cstring>

namespace flyaway {
namespace {

constexpr std::string_view magic = "FLYN";

void require(bool condition, const std::string& fault) {
    if (!condition) throw Error("A network's weights " + fault + ".");
}

std::string_view take(std::string_view& file, size_t bytes) {
    require(file.size() >= bytes, "are cut off");
    const std::string_view taken = file.substr(0, bytes);
    file.remove_prefix(bytes);
    return taken;
}

bool isWellFormed(const NetworkLayer& layer) {
    constexpr int deepestLevel = 4;
    const auto isWidth = [](int channels) { return channels > 0 && channels <= 4096 && channels % panelChannels == 0; };
    return layer.kind >= NetworkLayer::Kind::Spatial && layer.kind <= NetworkLayer::Kind::Up && isWidth(layer.inputs) &&
           isWidth(layer.outputs) && layer.level >= 0 && layer.level <= deepestLevel &&
           (layer.reach == Band::Active || layer.reach == Band::Visible);
}

/// Whether it reads earlier layers, of the widths and levels that it expects.
bool fits(const NetworkLayer& layer, std::span<const WeightedLayer> earlier) {
    const auto gives = [&](int number, int channels, int level) {
        if (number == 0) return level == 0 && channels == (earlier.empty() ? layer : earlier.front().layer).inputs;
        if (number < 0 || number > std::ssize(earlier)) return false;
        return earlier[number - 1].layer.outputs == channels && earlier[number - 1].layer.level == level;
    };
    const int step = layer.kind == NetworkLayer::Kind::Down ? -1 : layer.kind == NetworkLayer::Kind::Up ? 1 : 0;
    return gives(layer.source, layer.inputs, layer.level + step) &&
           (layer.added == -1 || gives(layer.added, layer.outputs, layer.level));
}

Picture takeValues(std::string_view& file, const NetworkLayer& layer) {
    constexpr uint16_t exponent = 0x7c00;
    const int count = (layer.taps() * layer.inputs + 1) * layer.outputs;
    const std::string_view halves = take(file, count * sizeof(uint16_t));
    WritablePicture values(Format{{count, 1}});
    auto value = values.samples<float>().begin();
    bool finite = true;
    for (size_t at = 0; at < halves.size(); at += sizeof(uint16_t)) {
        uint16_t bits = 0;
        std::memcpy(&bits, &halves[at], sizeof bits);
        finite &= (bits & exponent) != exponent;
        *value++ = imath_half_to_float(bits);
    }
    require(finite, "are not all finite");
    return values;
}

} // namespace

std::vector<WeightedLayer> readWeights(std::string_view file) {
    require(take(file, magic.size()) == magic, "are in an unknown format");
    std::vector<WeightedLayer> layers;
    do {
        NetworkLayer layer{};
        std::memcpy(&layer, take(file, sizeof layer).data(), sizeof layer);
        require(isWellFormed(layer) && fits(layer, layers), "do not fit at layer " + std::to_string(layers.size() + 1));
        layers.push_back({layer, takeValues(file, layer)});
    } while (!file.empty());
    return layers;
}

} // namespace flyaway
