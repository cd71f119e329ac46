#include "matting/propagation.hpp"

#include "flyaway/trimap.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

TEST(Propagation, KeepsWhatFollowsTheColoursAndRemovesWhatDoesNot) {
    // Alpha that is a linear function of the colours costs nothing under the matting Laplacian.
    Random random(12);
    const Size size{16, 16};
    const Picture truth =
        draw({size}, [](int x, int y, int) { return 0.3F + 0.02F * static_cast<float>(x) + (y % 4 == 0 ? 0.1F : 0); });
    const Picture photo =
        draw({size, 3}, [&](int x, int y, int c) { return c == 0 ? truth.value({x, y}) : 0.9F - truth.value({x, y}); });
    const Trimap trimap(queue(), queue().upload(makeLabels(size)));
    const LabelledPhoto labelled(queue(), queue().upload(photo), trimap.labels());
    const Band band(queue(), trimap.unknownTiles());
    const auto errorAfter = [&](float noise) {
        const Picture plane = draw({{144, 16}}, [&](int x, int y, int) {
            return x / 16 == 4 ? truth.value({x % 16, y}) + random.uniform(-noise, noise) : 0;
        });
        const Image alpha = queue().upload(plane);
        propagate(queue(), band, labelled, alpha.buffer, 12);
        return sad(queue().download(alpha).crop({64, 0, 80, 16}), truth) * 1000 / 256;
    };
    EXPECT_LT(errorAfter(0), 0.001);
    EXPECT_LT(errorAfter(0.1F), 0.05 / 3);
}

} // namespace
} // namespace flyaway::test
