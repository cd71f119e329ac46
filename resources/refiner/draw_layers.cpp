// Writes drawn subjects and backgrounds to standard output, for sources.py.
//
// Each layer is a square of premultiplied linear RGBA, as 16-bit square roots in which 16,384 stands for 1. A subject
// and a background alternate.
#include <CLI/CLI.hpp>
#include <iostream>

#include "scenes/parts.hpp"

using namespace flyaway;
using namespace flyaway::scenes;

namespace {

void write(const Layer& layer) {
    std::vector<int16_t> roots;
    roots.reserve(layer.values.size() * 4);
    for (const Rgba pixel : layer.values) {
        for (const float value : {pixel.r, pixel.g, pixel.b, pixel.a})
            roots.push_back(static_cast<int16_t>(std::lrint(std::sqrt(std::clamp(value, 0.F, 3.99F)) * 16384)));
    }
    std::cout.write(reinterpret_cast<const char*>(roots.data()), std::ssize(roots) * 2);
}

} // namespace

int main(int argc, char** argv) {
    CLI::App app("Writes layers to train on");
    int side = 0;
    uint64_t first = 0;
    uint64_t count = 0;
    app.add_option("side", side)->required();
    app.add_option("first", first, "The first seed")->required();
    app.add_option("count", count)->required();
    CLI11_PARSE(app, argc, argv);

    for (uint64_t seed = first; seed < first + count; ++seed) {
        Random random(seed);
        const float scale = random.chance(0.6F) ? 1 : random.uniform(1, 1.8F);
        Layer subject({side, side});
        if (random.chance(0.42F)) {
            drawRandomHead(random, subject, scale);
        } else {
            drawRandomPart(random, subject, randomPalette(random), scale);
        }
        write(subject);
        write(randomBackground(random, subject.size, randomPalette(random), scale));
    }
    return std::cout.flush() ? 0 : 1;
}
