#include "imaging/morphology.hpp"

#include <cmath>

#include "imaging/flat_tiles.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

TEST(FlatTiles, AreThoseOutOfReachOfAnyOtherValue) {
    const Picture picture = draw({{150, 70}}, [](int x, int y, int) { return x == 149 && y == 16 ? 1.F : 0.25F; });
    for (const int lanes : {0, 1}) {
        for (const auto& [reach, tiles] : {std::pair{0, 0}, {1, 1}, {16, 1}, {17, 2}}) {
            const Picture flats = queue(lanes).download(flatTiles(queue(lanes), queue(lanes).upload(picture), reach));
            ASSERT_EQ(flats.size(), (Size{10, 5}));
            for (int i = 0; i < 50; ++i) {
                const float value = flats.samples<float>()[i];
                const bool near = 9 - i % 10 <= tiles && std::abs(i / 10 - 1) <= tiles;
                EXPECT_TRUE(near ? std::isnan(value) : value == 0.25F) << reach << " " << i;
            }
        }
    }
}

TEST(Dilate, LosesNothingBySkippingFlatTiles) {
    for (const Point at : {Point{79, 64}, {80, 63}, {2, 120}, {149, 0}}) {
        for (const float radius : {2.F, 16.F, 33.F, -16.5F}) {
            const auto discOn = [&](float ripple) {
                const Picture dot = draw({{150, 130}}, [&](int x, int y, int) {
                    return Point{x, y} == at ? 0.5F + radius / 100 : 0.5F + ripple * static_cast<float>(x % 2);
                });
                return queue().download(dilate(queue(), queue().upload(dot), radius));
            };
            const Picture disc = discOn(0);
            EXPECT_LT(largestDifference(disc, discOn(1e-6F)), 2e-6) << at.x << " " << radius;
            const int aside = static_cast<int>(std::abs(radius)) * (at.x < 80 ? 1 : -1);
            EXPECT_FLOAT_EQ(disc.value({at.x + aside, at.y}), 0.5F + radius / 100);
        }
    }
}

} // namespace
} // namespace flyaway::test
