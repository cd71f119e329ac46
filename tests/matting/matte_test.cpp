#include <bit>
#include <cmath>

#include "flyaway/best_matte.hpp"
#include "flyaway/fast_matte.hpp"
#include "flyaway/resize.hpp"
#include "matting/estimate.hpp"
#include "matting/shared_sampling.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

/// What holds for both qualities.
class Matte : public testing::TestWithParam<bool> {
protected:
    static Picture solve(const Picture& photo, const Picture& labels, int lanes = 0, const MatteOptions& options = {}) {
        Queue& own = queue(lanes);
        const Trimap trimap(own, own.upload(labels));
        return own.download((GetParam() ? bestMatte : fastMatte)(own, own.upload(photo), trimap, options));
    }

    static void expectSound(const Picture& alpha, const Picture& labels) {
        for (size_t i = 0; i < labels.size().area(); ++i) {
            const Label label = labels.samples<Label>()[i];
            ASSERT_GE(alpha.samples<float>()[i], label == Label::Foreground ? 1 : 0);
            ASSERT_LE(alpha.samples<float>()[i], label == Label::Background ? 0 : 1);
        }
    }
};

Picture sides(Size size, int margin) {
    return drawLabels(size, [&](int x, int) {
        return x < margin ? Label::Background : x >= size.width - margin ? Label::Foreground : Label::Unknown;
    });
}

Picture transposed(const Picture& picture) {
    return draw(picture.format().with(Size{picture.size().height, picture.size().width}),
                [&](int x, int y, int c) { return picture.value({y, x}, c); });
}

TEST_P(Matte, RecoversTheFurOfAScene) {
    const Picture alpha = solve(scene().photo, scene().labels);
    expectSound(alpha, scene().labels);
    const Picture hard =
        draw(alpha.format(), [](int x, int y, int) { return std::round(scene().alpha.value({x, y})); });
    EXPECT_LT(sad(alpha, scene().alpha), 0.6 * sad(hard, scene().alpha));
}

TEST_P(Matte, FindsARampEvenWhenASideIsPureBlack) {
    const Size size{90, 41};
    const Picture truth =
        draw({size}, [](int x, int, int) { return std::clamp(static_cast<float>(x - 40) / 10, 0.F, 1.F); });
    for (const bool blackSubject : {false, true}) {
        const Picture photo = draw({size, 3, Depth::U8}, [&](int x, int y, int c) {
            return (blackSubject ? 1 - truth.value({x, y}) : truth.value({x, y})) * (c == 0 ? 0.9F : 0.5F);
        });
        for (const Picture& alpha :
             {solve(photo, sides(size, 25)), transposed(solve(transposed(photo), transposed(sides(size, 25))))}) {
            for (const Rect solid : {Rect{0, 0, 40, 41}, Rect{52, 0, 90, 41}})
                EXPECT_LT(largestDifference(alpha.crop(solid), truth.crop(solid)), 0.05);
            // A ramp into a black subject looks just like a glossy rim, which Best has learned to expect at an edge.
            EXPECT_LT(largestDifference(alpha, truth), GetParam() ? 0.55 : 0.12);
            const Rect middle{0, 8, 90, 28};
            if (!blackSubject) {
                EXPECT_LT(largestDifference(alpha.crop(middle), truth.crop(middle)), 0.2);
            }
        }
    }
}

TEST_P(Matte, IsSoundOnAnySizeDepthAndTrimap) {
    Random random(11);
    for (int trial = 0; trial < 40; ++trial) {
        const Size size =
            trial < 3 ? Size{2 + trial / 2, 1 + trial % 2} : Size{random.whole(2, 70), random.whole(1, 70)};
        const Format format{size, random.whole(1, 4), std::array{Depth::U8, Depth::U16, Depth::F32}[trial % 3]};
        const float flat = random.chance(0.5F) ? 0 : random.uniform();
        const Picture photo = draw(format, [&](int, int, int) {
            return trial % 2 == 0 ? flat : random.chance(0.02F) && format.depth == Depth::F32 ? NAN : random.uniform();
        });
        const float known = std::array{0.F, 0.3F, 0.999F, 1.F}[trial % 4];
        Picture labels = drawLabels(size, [&](int, int) {
            return random.chance(known) ? static_cast<Label>(random.whole(1, 2)) : Label::Unpainted;
        });
        setSample(labels, {0, 0}, Label::Foreground);
        setSample(labels, {size.width - 1, size.height - 1}, Label::Background);
        expectSound(solve(photo, labels), labels);
    }
    EXPECT_EQ(
        solve(draw({{1, 1}}, [](int, int, int) { return 0.5F; }), makeLabels({1, 1}, Label::Foreground)).value({}), 1);
}

TEST_P(Matte, OneUnknownPixelAndOneKnownPixelAreEnough) {
    const Size size{200, 120};
    const Picture photo = draw({size, 3}, [](int x, int, int c) {
        return std::clamp(static_cast<float>(x - 99) / 2, 0.F, 1.F) * (c == 1 ? 0.2F : 0.3F) + 0.5F;
    });
    const Picture lone = drawLabels(size, [](int x, int y) {
        return x == 100 && y == 60 ? Label::Unknown : x > 99 ? Label::Foreground : Label::Background;
    });
    EXPECT_GT(solve(photo, lone).value({100, 60}), 0.3);
    const Picture sparse = drawLabels(size, [](int x, int y) {
        return y != 3 ? Label::Unpainted : x == 5 ? Label::Background : x == 190 ? Label::Foreground : Label::Unpainted;
    });
    const Picture alpha = solve(photo, sparse);
    EXPECT_LT(alpha.value({60, 100}), 0.2);
    EXPECT_GT(alpha.value({140, 100}), 0.8);
}

TEST_P(Matte, AVeryWideBandKeepsLoneStrandsAndThinStrokes) {
    const Size size{1030, 330};
    const auto onStrand = [](int x, int y) { return y == 101 && x < 800; };
    const Rect patch{700, 200, 830, 330};
    const Picture photo = draw({size, 3, Depth::U8}, [&](int x, int y, int c) {
        const float cover = x < 300 || patch.contains({x, y}) ? 1 : onStrand(x, y) ? 0.5F : 0;
        return std::lerp(c == 2 ? 0.6F : 0.15F, c == 0 ? 0.8F : 0.4F, cover);
    });
    // The patch has the subject's colour, and only a line of one pixel says that it is background.
    const Picture labels = drawLabels(size, [&](int x, int y) {
        const bool onLine = patch.grown(-8).contains({x, y}) && y % 32 == 1;
        return x < 20 ? Label::Foreground : x >= 1010 || onLine ? Label::Background : Label::Unknown;
    });
    ASSERT_GT(Trimap(queue(), queue().upload(labels)).bandWidth(), 200);
    const Picture alpha = solve(photo, labels);
    expectSound(alpha, labels);
    EXPECT_EQ(alpha.value({150, 200}), 1);
    EXPECT_EQ(alpha.value({550, 200}), 0);
    EXPECT_GT(alpha.value({600, 101}), 0.15);
    EXPECT_LT(alpha.value({765, 270}), 0.3);
}

TEST_P(Matte, IsTheSameEveryTimeAndAcrossBands) {
    const Picture whole = solve(scene().photo, scene().labels);
    EXPECT_EQ(largestDifference(solve(scene().photo, scene().labels), whole), 0);
    EXPECT_EQ(largestDifference(solve(scene().photo, scene().labels, 0, {.mostTiles = 12}), whole), 0);
}

TEST_P(Matte, KeepsStrandsThatAnEnlargedSmallMatteLoses) {
    const auto large = scenes::furryScene({1601, 1203}, 3);
    const Image photo = queue().upload(large.photo);
    const Trimap trimap(queue(), queue().upload(large.labels));
    const Picture detailed = solve(large.photo, large.labels, 0, {.levels = 2});
    const Image small = (GetParam() ? bestMatte : fastMatte)(
        queue(), halve(queue(), halve(queue(), photo, Filter::Bicubic), Filter::Bicubic),
        trimap.halved(queue()).halved(queue()), {});
    EXPECT_LT(sad(detailed, large.alpha),
              0.7 * sad(queue().download(resize(queue(), small, photo.size())), large.alpha));
    EXPECT_EQ(largestDifference(solve(large.photo, large.labels, 0, {2, 400}), detailed), 0);
}

INSTANTIATE_TEST_SUITE_P(Quality, Matte, testing::Bool(),
                         [](const auto& each) { return each.param ? "Best" : "Fast"; });

TEST(SharedSampling, WindowsAreNotLopsided) {
    const Size size{61, 33};
    const Picture photo = draw(
        {size, 3}, [](int x, int, int) { return 0.1F + 0.8F * std::clamp(static_cast<float>(x - 24) / 12, 0.F, 1.F); });
    const Picture alpha =
        queue().download(fastMatte(queue(), queue().upload(photo), Trimap(queue(), queue().upload(sides(size, 15)))));
    for (int x = 0; x < size.width; ++x) EXPECT_NEAR(alpha.value({x, 16}) + alpha.value({60 - x, 16}), 1, 0.004) << x;
}

TEST(SharedSampling, RefiningKeepsTheThreeBestPairs) {
    // A small window, in which only three neighbours have a pair that explains the middle pixel at all well.
    Queue& own = queue();
    const Picture photo = draw({{16, 16}, 3}, [](int, int, int c) { return c == 0 ? 0.5F : 0.F; });
    const Trimap trimap(own, own.upload(makeLabels({16, 16})));
    const LabelledPhoto labelled(own, own.upload(photo), trimap.labels());
    const Band band(own, trimap.unknownTiles());
    std::array<Point, 3> places{{{1, 1}, {9, 9}, {15, 15}}};
    do {
        // Nine tiles make the pitch, and the middle one starts at column 64.
        WritablePicture pairs =
            draw({{144, 16}, 1, Depth::F32, 10}, [](int, int y, int) { return y < 48 ? 0.3F : 0.F; }).copy();
        for (int rank = 0; rank < 3; ++rank) {
            const auto at = [&](int plane) -> float& {
                return pairs.row<float>(plane * 16 + places[rank].y)[64 + places[rank].x];
            };
            const std::array line{0.F, 0.01F * static_cast<float>(rank + 1), 0.F, 1.F, 0.F, 0.F, 1.F};
            for (int plane = 0; plane < 7; ++plane) at(plane) = line[plane];
            at(7) = std::bit_cast<float>(720 + 30 * (1 << rank));
        }
        const Buffer refined = band.planes(own, estimatePlanes);
        for (const int step : {1, 2}) {
            own.launch({"shared_sampling.cl", "sampling_refine"}, band.grid(Band::Active), band, 1, labelled, step,
                       own.upload(pairs.view()).buffer, refined);
            EXPECT_NEAR(own.download({refined, pairs.format().with(Size{144, 1})}).samples<float>()[8 * 144 + 72],
                        790.0 / 1020, 1e-5);
        }
    } while (std::ranges::next_permutation(places, {}, &Point::x).found);
}

TEST(BestMatte, BeatsFastOnScenesThatItHasNotSeen) {
    double fast = 0;
    double best = 0;
    for (uint64_t seed = 0; seed < 16; ++seed) {
        const auto made = scenes::randomScene({256, 256}, seed);
        const Trimap trimap(queue(), queue().upload(made.labels));
        fast += sad(queue().download(fastMatte(queue(), queue().upload(made.photo), trimap)), made.alpha);
        best +=
            sad(queue().download(bestMatte(queue(), queue().upload(made.photo), trimap, {.linear = true})), made.alpha);
    }
    EXPECT_LT(best, 0.8 * fast);
}

TEST(BestMatte, LeavesNoHazeWhereLittleIsKnown) {
    const auto made = scenes::furryScene({800, 600}, 5);
    const Picture sparse = drawLabels(made.labels.size(), [](int x, int y) {
        return x < 12 || x >= 788                          ? Label::Background
               : Rect{330, 400, 470, 440}.contains({x, y}) ? Label::Foreground
                                                           : Label::Unknown;
    });
    const auto error = [&](const Picture& labels) {
        return sad(queue().download(bestMatte(queue(), queue().upload(made.photo), {queue(), queue().upload(labels)})),
                   made.alpha);
    };
    EXPECT_LT(error(sparse), 2 * error(made.labels));
}

} // namespace
} // namespace flyaway::test
