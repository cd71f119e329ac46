#include "finder/outline_choice.hpp"

#include <cmath>

#include "flyaway/finder.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

constexpr Size size{64, 64};

Picture square(int side, float inside, float outside = -10) {
    return draw({size}, [=](int x, int y, int) { return x < side && y < side ? inside : outside; });
}

int areaOf(const Picture& logits) {
    return static_cast<int>(std::ranges::count_if(logits.samples<float>(), [](float logit) { return logit > 0; }));
}

TEST(OutlineChoice, AClickStepsFromAWeakWholeToASurePart) {
    const SamMasks masks{{square(8, 9), square(20, 5), square(40, -0.2F), square(8, 9)}, {0.9F, 0.7F, 0.05F, 0.9F}};
    EXPECT_EQ(areaOf(logitsOfClick(masks, 0)), 40 * 40);
    EXPECT_EQ(areaOf(logitsOfClick(masks, 1)), 20 * 20);
    EXPECT_EQ(areaOf(logitsOfClick(masks, 2)), 8 * 8);
}

TEST(OutlineChoice, AHazeOverTheSceneIsNotTheWhole) {
    const Picture haze = draw({size}, [](int x, int, int) { return 0.5F - x / 24.F; });
    EXPECT_EQ(areaOf(logitsOfClick({{square(8, 9), haze, square(20, 5), square(8, 9)}}, 0)), 20 * 20);
}

TEST(OutlineChoice, ABoxTakesTheFullerMaskOnlyIfItIsSteady) {
    const Picture usual = square(40, 8);
    const std::array scores{0.96F, 0.92F, 0.5F, 0.95F};
    EXPECT_EQ(areaOf(logitsOfBox({{usual, square(43, 8), usual, usual}, scores})), 43 * 43);
    EXPECT_EQ(areaOf(logitsOfBox({{usual, square(40, 8, -0.5F), usual, usual}, scores})), 40 * 40);
}

TEST(OutlineChoice, FaintHolesAndSpecksGoAndSureOnesStay) {
    Picture logits = square(40, 8);
    setSample(logits, {10, 10}, -2.F);
    setSample(logits, {20, 20}, -9.F);
    setSample(logits, {50, 50}, 1.F);
    setSample(logits, {60, 60}, 7.F);
    const Picture cut = logitsOfMask({{logits}}, 0);
    EXPECT_GT(cut.value({10, 10}), 0);
    EXPECT_LT(cut.value({20, 20}), 0);
    EXPECT_LT(cut.value({50, 50}), 0);
    EXPECT_GT(cut.value({60, 60}), 0);
    EXPECT_EQ(areaOf(logitsOfMask({{square(0, 0)}}, 0)), 0);
}

TEST(OutlineChoice, AClickLeavesOutALikeObjectNearby) {
    const Picture two = draw({size}, [](int x, int, int) { return x < 10 || x >= 44 ? 8.F : -10.F; });
    EXPECT_EQ(areaOf(pieceAt(two, {3, 3})), 10 * 64);
    EXPECT_EQ(areaOf(pieceAt(two, {20, 3})), 30 * 64);
}

TEST(Outline, BecomesAMaskWhoseEdgeFallsBetweenTheLogits) {
    const Outline slope{draw({size}, [](int x, int y, int) { return 50.3F - (x + 0.5F) - (y + 0.5F) / 2; })};
    const Picture mask = queue().download(maskOf(queue(), slope, {641, 320}));
    for (int y = 3; y < 317; ++y) {
        const float edge = (50.3F - (y + 0.5F) / 10) * 641 / 64;
        EXPECT_NEAR(std::ranges::count(mask.row<uint8_t>(y), 255), edge, 0.51) << y;
    }
}

} // namespace
} // namespace flyaway::test
