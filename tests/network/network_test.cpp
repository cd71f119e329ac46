#include "network/network.hpp"

#include "base/embedded.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

/// resources/refiner/reference.py describes the input, and stores every 211th activation of each layer.
TEST(Network, MatchesPyTorchLayerByLayer) {
    constexpr Size size{80, 64};
    TileSet tiles(size);
    for (const Point tile : {Point{0, 0}, {1, 1}, {2, 1}}) tiles.insert(tile);
    for (const std::string name : {"base", "detail"}) {
        for (const int lanes : {1, 8, 16}) {
            Queue& own = queue(lanes);
            const std::string stored = contentOf(SOURCE_FOLDER "/tests/data/" + name + ".activations");
            const auto* expected = reinterpret_cast<const float*>(stored.data());
            const Band band(own, tiles);
            const Network network(own, readWeights(embeddedFile(name + ".weights")));
            Tensor inputs{band.count(network.reach()), 0, 16};
            const Picture values = draw(inputs.format(), [&](int c, int pixel, int) {
                const Point corner = band.corners()[pixel / 256];
                const Point at{corner.x + pixel % 16, corner.y + pixel / 16 % 16};
                if (c == 1) return tiles.contains({at.x / 16, at.y / 16}) ? 1.F : 0.F;
                return static_cast<float>(((at.y * size.width + at.x) * 16 + c) * 7919 % 1009) / 504 - 1;
            });
            inputs.values = own.upload(values).buffer;
            int number = 0;
            network.run(own, band, inputs, [&](const Tensor& layer) {
                ++number;
                const Picture found = own.download({layer.values, layer.format()});
                const int side = 16 >> layer.level;
                for (int i = 0; i < 20 * side * side * layer.channels; i += 211, ++expected) {
                    const Point at{i / layer.channels % (5 * side), i / layer.channels / (5 * side)};
                    const Point corner{at.x / side * 16, at.y / side * 16};
                    const int tile = std::ranges::find(band.corners(), corner) - band.corners().begin();
                    const Point place{i % layer.channels, (tile * side + at.y % side) * side + at.x % side};
                    ASSERT_NEAR(tile < layer.tiles ? found.value(place) : 0, *expected,
                                1e-3 * std::max(std::abs(*expected), 1.F))
                        << name << " layer " << number;
                }
            });
            EXPECT_EQ(reinterpret_cast<const char*>(expected), stored.data() + stored.size());
        }
    }
}

TEST(Weights, AreRefusedUnlessTheyAreWholeAndFit) {
    const std::string good(embeddedFile("detail.weights"));
    const auto errorWith = [&](size_t at, std::string_view bytes) {
        return errorOf([&] { readWeights(std::string(good).replace(at, bytes.size(), bytes)); });
    };
    EXPECT_EQ(errorWith(0, "F"), "no error");
    EXPECT_TRUE(says(errorWith(0, "PK"), {"unknown format"}));
    for (const size_t length : {size_t{0}, size_t{4}, size_t{20}, good.size() - 1})
        EXPECT_TRUE(says(errorOf([&] { readWeights(good.substr(0, length)); }), {"cut off"}));
    // The first layer's kind, source, added layer, inputs, outputs, level and reach.
    for (size_t field = 0; field < 7; ++field)
        EXPECT_TRUE(says(errorWith(4 + 4 * field, "\x07"), {"layer 1"})) << field;
    EXPECT_TRUE(says(errorWith(4 + sizeof(NetworkLayer), "\x01\x7c"), {"finite"}));
}

} // namespace
} // namespace flyaway::test
