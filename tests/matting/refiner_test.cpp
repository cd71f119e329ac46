#include "matting/refiner.hpp"
#include "base/embedded.hpp"
#include "flyaway/trimap.hpp"
#include "matting/propagation.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

/// resources/refiner/reference.py describes the input, and stores every 211th activation of each layer.
TEST(Refiner, MatchesPyTorchLayerByLayer) {
    constexpr Size size{80, 64};
    for (const std::string name : {"base", "detail"}) {
        for (const int lanes : {0, 1}) {
            Queue& own = queue(lanes);
            const std::string stored = contentOf(SOURCE_FOLDER "/tests/data/" + name + ".activations");
            const auto* expected = reinterpret_cast<const float*>(stored.data());
            TileSet tiles(size);
            for (const Point tile : {Point{0, 0}, {1, 1}, {2, 1}}) tiles.insert(tile);
            const Band band(own, tiles);
            const Refiner refiner(own, embeddedFile(name + ".weights"));
            const Picture inputs =
                draw({{256, band.count(refiner.reach())}, refinerInputs}, [&](int pixel, int tile, int c) {
                    const Point at{band.corners()[tile].x + pixel % 16, band.corners()[tile].y + pixel / 16};
                    if (c == 1) return tiles.contains({at.x / 16, at.y / 16}) ? 1.F : 0.F;
                    return static_cast<float>(((at.y * size.width + at.x) * 16 + c) * 7919 % 1009) / 504 - 1;
                });
            int number = 0;
            refiner.run(own, band, own.upload(inputs).buffer, [&](const Refiner::Layer& layer, const Image& image) {
                ++number;
                const Picture found = own.download(image);
                const int side = 16 >> layer.level;
                for (int i = 0; i < 20 * side * side * layer.outputs; i += 211, ++expected) {
                    const Point at{i / layer.outputs % (5 * side), i / layer.outputs / (5 * side)};
                    const auto tile =
                        static_cast<int>(std::ranges::find(band.corners(), Point{at.x / side * 16, at.y / side * 16}) -
                                         band.corners().begin());
                    const float value =
                        tile < found.size().height
                            ? found.value(
                                  {(at.y % side * side + at.x % side) * layer.outputs + i % layer.outputs, tile})
                            : 0;
                    ASSERT_NEAR(value, *expected, 1e-3 * std::max(std::abs(*expected), 1.F))
                        << name << " layer " << number;
                }
            });
            EXPECT_EQ(reinterpret_cast<const char*>(expected), stored.data() + stored.size());
        }
    }
}

TEST(Propagation, KeepsWhatFollowsTheColoursAndRemovesWhatDoesNot) {
    // Alpha that is a linear function of the colours costs nothing under the matting Laplacian.
    Random random(12);
    const Size size{16, 16};
    const Picture truth =
        draw({size}, [](int x, int y, int) { return 0.3F + 0.02F * static_cast<float>(x) + (y % 4 == 0 ? 0.1F : 0); });
    const Picture photo = draw({size, 3}, [&](int x, int y, int c) {
        return c == 0 ? truth.value({x, y}) : 0.9F - truth.value({x, y});
    });
    const Trimap trimap(queue(), queue().upload(makeLabels(size)));
    const Guide guide(queue(), queue().upload(photo), trimap.labels());
    const Band band(queue(), trimap.unknownTiles());
    const auto errorAfter = [&](float noise) {
        const Picture plane = draw({{144, 16}}, [&](int x, int y, int) {
            return x / 16 == 4 ? truth.value({x % 16, y}) + random.uniform(-noise, noise) : 0;
        });
        const Image alpha = queue().upload(plane);
        propagate(queue(), band, guide, trimap.labels(), alpha.buffer, 12);
        return sad(queue().download(alpha).crop({64, 0, 80, 16}), truth) * 1000 / 256;
    };
    EXPECT_LT(errorAfter(0), 0.001);
    EXPECT_LT(errorAfter(0.1F), 0.05 / 3);
}

} // namespace
} // namespace flyaway::test
