#include <cmath>

#include "flyaway/convolution.hpp"
#include "imaging/morphology.hpp"
#include "imaging/regions.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

int fold(int i, int extent, Border border) {
    while (i < 0 || i >= extent) {
        if (border == Border::Zero) return -1;
        if (border == Border::Clamp || extent == 1) return i < 0 ? 0 : extent - 1;
        i = border == Border::Wrap ? i + (i < 0 ? extent : -extent) : i < 0 ? -i : 2 * extent - 2 - i;
    }
    return i;
}

Picture directSum(const Picture& picture, const Weights& weights, Border border) {
    return draw(picture.format(), [&](int x, int y, int c) {
        double sum = 0;
        for (int j = 0; j < weights.size.height; ++j) {
            for (int i = 0; i < weights.size.width; ++i) {
                const Point from{fold(x - i + weights.size.width / 2, picture.size().width, border),
                                 fold(y - j + weights.size.height / 2, picture.size().height, border)};
                if (from.x >= 0 && from.y >= 0) sum += static_cast<double>(weights.at(i, j)) * picture.value(from, c);
            }
        }
        return static_cast<float>(sum);
    });
}

TEST(Convolution, BothMethodsMatchTheDefinitionAtEveryBorder) {
    Random random(6);
    for (int trial = 0; trial < 24; ++trial) {
        const Size size = trial == 0 ? Size{1500, 700} : Size{random.whole(1, 70), random.whole(1, 70)};
        const Picture picture = randomPicture({size, trial % 2 == 0 ? 1 : 3}, random);
        const Size taps = trial == 0 ? Size{5, 4} : Size{random.whole(1, 12), random.whole(1, 12)};
        const Weights lopsided = Weights::of(draw({taps}, [&](int, int, int) { return random.uniform(-0.05F, 0.1F); }));
        const Weights weights = trial % 3 == 0   ? lopsided
                                : trial % 3 == 1 ? Weights::gaussian(random.uniform(0, 3))
                                                 : Weights::disc(random.uniform(0, 9));
        const auto border = static_cast<Border>(trial / 2 % 4);
        const Picture expected = directSum(picture, weights, border);
        for (const auto method : {ConvolutionMethod::Direct, ConvolutionMethod::Fourier}) {
            EXPECT_LT(
                largestDifference(queue().download(convolve(queue(), queue().upload(picture), weights, border, method)),
                                  expected),
                1e-5)
                << trial;
        }
    }
}

TEST(Convolution, HiddenColoursDoNotBleedAndLimitsHold) {
    const Picture picture = draw({{30, 9}, 4, Depth::U8},
                                 [](int x, int, int c) { return (x < 15 ? c == 0 || c == 3 : c == 1) ? 1.F : 0.F; });
    const Picture soft =
        queue().download(convolve(queue(), queue().upload(picture), Weights::gaussian(2), Border::Clamp));
    EXPECT_EQ(soft.value({17, 4}, 0), 1);
    EXPECT_EQ(soft.value({17, 4}, 1), 0);
    EXPECT_NEAR(soft.value({14, 4}, 3) + soft.value({15, 4}, 3), 1, 0.005);
    for (const float wrong : {-1.F, 1e9F, NAN})
        EXPECT_TRUE(says(errorOf([&] { Weights::gaussian(wrong); }), {"radius"}));
}

TEST(Convolution, ASampleThatIsNoNumberCountsAsZero) {
    Random random(8);
    Picture sound = randomPicture({{90, 60}, 1}, random);
    setSample(sound, {30, 20}, 0.F);
    const Picture expected = directSum(sound, Weights::disc(9), Border::Mirror);
    for (const float wrong : {NAN, INFINITY, -INFINITY, std::numeric_limits<float>::max()}) {
        Picture spoilt = sound;
        setSample(spoilt, {30, 20}, wrong);
        for (const auto method : {ConvolutionMethod::Direct, ConvolutionMethod::Fourier}) {
            const Image result = convolve(queue(), queue().upload(spoilt), Weights::disc(9), Border::Mirror, method);
            EXPECT_LT(largestDifference(queue().download(result), expected), 1e-5) << wrong;
        }
    }
}

TEST(Morphology, APointGrowsIntoADiscAndShrinkingIsItsMirror) {
    const auto point = [](int x, int y, int) { return x == 50 && y == 50 ? 1.F : 0.F; };
    for (const float radius : {1.F, 2.5F, 7.F, 40.F}) {
        const Picture disc = queue().download(dilate(queue(), queue().upload(draw({{101, 101}}, point)), radius));
        const Picture hole = queue().download(
            dilate(queue(), queue().upload(draw({{101, 101}}, [&](int x, int y, int) { return 1 - point(x, y, 0); })),
                   -radius));
        const Picture expected = draw(disc.format(), [&](int x, int y, int) {
            const double beyond = std::hypot(x - 50, y - 50) - radius;
            return std::abs(beyond) <= 1.2 + 0.03 * radius ? 1 - hole.value({x, y}) : beyond < 0 ? 1.F : 0.F;
        });
        EXPECT_LT(largestDifference(disc, expected), 1e-6) << radius;
    }
}

TEST(Regions, AgreeWithAFloodFromEachPixel) {
    Random random(7);
    const Picture mask = draw({{41, 29}, 1, Depth::U8}, [&](int, int, int) { return random.chance(0.5F) ? 1.F : 0.F; });
    for (const auto connectivity : {Connectivity::Four, Connectivity::Eight}) {
        const Regions found = findRegions(mask, 255, connectivity);
        WritablePicture left = mask.copy();
        int region = 0;
        const std::function<size_t(Point)> flood = [&](Point p) -> size_t {
            if (!Rect::of(left.size()).contains(p) || std::exchange(left.row<uint8_t>(p.y)[p.x], 0) == 0) return 0;
            EXPECT_EQ(found.at(p), region);
            size_t area = 1;
            for (int i = 0; i < 9; ++i)
                area +=
                    i % 2 == 1 || connectivity == Connectivity::Eight ? flood({p.x + i % 3 - 1, p.y + i / 3 - 1}) : 0;
            return area;
        };
        for (int i = 0; i < 41 * 29; ++i) {
            if (const size_t area = flood({i % 41, i / 41}); area > 0) {
                EXPECT_EQ(area, found.regions.at(region++).area);
            }
        }
        EXPECT_EQ(region, found.regions.size());
    }
}

} // namespace
} // namespace flyaway::test
