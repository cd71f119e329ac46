#include <cmath>

#include "finder/subject_head.hpp"
#include "finder/subject_outline.hpp"
#include "support/models.hpp"
#include "support/two_objects.hpp"

namespace flyaway::test {
namespace {

/// As in resources/finder/head_reference.py.
Tokens fixedTokens(Size grid, int channels, int seed) {
    const int count = static_cast<int>(grid.area()) + 1;
    return Tokens::of(queue(), {count, 1}, draw({{channels, count}}, [=](int channel, int token, int) {
                          const int kind = (token % 3 + seed) * channel * channel % 101;
                          return static_cast<float>(kind + (token * channels + channel) * 7919 % 151) / 63 - 2;
                      }));
}

TEST(SubjectHead, MatchesPyTorch) {
    DinoFeatures features{{7, 5}};
    for (const int seed : {1, 2, 3, 4})
        features.layers.push_back({fixedTokens(features.grid, 384, seed), fixedTokens(features.grid, 1152, seed + 4)});
    const Picture logits = subjectLogits(queue(), features);
    const std::string stored = contentOf(SOURCE_FOLDER "/tests/data/subject_head.logits");
    ASSERT_EQ(logits.size(), (Size{14, 10}));
    ASSERT_EQ(stored.size(), logits.format().bytes());
    EXPECT_LT(largestDifference(logits, Picture::viewing(logits.format(), stored.data())), 1e-3);
}

TEST(SubjectHead, AnyPhotoCostsAboutTheSame) {
    for (const Size photo : {Size{1, 1}, Size{6000, 4000}, Size{300, 400}, Size{30000, 2}, Size{1, 500}})
        EXPECT_NEAR(subjectGrid(photo).area(), 480, 25) << toString(photo);
    EXPECT_EQ(subjectGrid({6000, 4000}), (Size{27, 18}));
}

Picture logitsOf(const std::vector<Rect>& boxes, float inside = 8, float outside = -8) {
    return draw({{100, 100}}, [&](int x, int y, int) {
        return std::ranges::any_of(boxes, [=](Rect box) { return box.contains({x, y}); }) ? inside : outside;
    });
}

/// Offers the objects that a box touches, and with higher scores a part of the box, everything and nothing.
Proposer proposing(const std::vector<Rect>& objects) {
    return [=](const Prompt& prompt) {
        const Rect box = prompt.box.value();
        std::vector<Rect> touched;
        for (const Rect object : objects)
            if (!object.clipped(box).empty()) touched.push_back(object);
        return SamMasks{{logitsOf({{box.left, box.top, box.right, box.top + box.height() / 2}}),
                         logitsOf({{0, 0, 100, 100}}), logitsOf(touched), logitsOf({})},
                        {0.95F, 0.95F, 0.8F, 0.95F}};
    };
}

constexpr Rect large{10, 20, 50, 90};
constexpr Rect middling{60, 50, 90, 90};
constexpr Rect tiny{70, 5, 80, 15};

TEST(SubjectOutline, IsTheProposalsThatFitTheMapWithoutLesserThings) {
    const Picture map = logitsOf({large.grown(2), middling.moved(2, -1), tiny});
    const Outline outline = outlineOfSubject(map, proposing({large, middling, tiny}));
    EXPECT_EQ(overlapOf(outline.logits, logitsOf({large, middling})), 1);
}

TEST(SubjectOutline, PointsLieOnAHollowObject) {
    const Picture frame = logitsOf({{10, 10, 90, 20}, {10, 80, 90, 90}, {10, 10, 20, 90}, {80, 10, 90, 90}});
    int points = 0;
    const Outline outline = outlineOfSubject(frame, [&](const Prompt& prompt) {
        EXPECT_EQ(prompt.box, (Rect{10, 10, 90, 90}));
        for (const auto [x, y] : prompt.points) {
            EXPECT_GT(frame.value({static_cast<int>(x), static_cast<int>(y)}), 0);
            ++points;
        }
        return SamMasks{{frame, frame, frame, frame}};
    });
    EXPECT_EQ(points, 3);
    EXPECT_EQ(overlapOf(outline.logits, frame), 1);
}

TEST(SubjectOutline, DoubtGrowsWithDisagreementAndFaintness) {
    const auto doubt = [](const Picture& map) { return outlineOfSubject(map, proposing({large})).doubt; };
    const float sure = doubt(logitsOf({large}));
    EXPECT_GE(sure, 0);
    EXPECT_LT(sure, 0.01);
    EXPECT_GT(doubt(logitsOf({large.grown(4)})), sure + 0.05);
    EXPECT_GT(doubt(logitsOf({large}, 0.2F)), sure + 0.2);
}

TEST(SubjectOutline, AnEmptyMapOrOutlineIsRefused) {
    EXPECT_THROW(outlineOfSubject(logitsOf({}), proposing({large})), NoSubject);
    EXPECT_THROW(outlineOfSubject(logitsOf({large}, -0.5F), proposing({large})), NoSubject);
    const Picture none = logitsOf({});
    const auto nothing = [&](const Prompt&) { return SamMasks{{none, none, none, none}}; };
    EXPECT_THROW(outlineOfSubject(logitsOf({large}), nothing), NoSubject);
}

Picture subjectIn(const Picture& picture) {
    const Image photo = queue().upload(picture);
    const Outline outline = realFinder().subject(queue(), photo, realFinder().encode(queue(), photo));
    return queue().download(maskOf(queue(), outline, picture.size()));
}

TEST(Subject, IsFoundAwayFromTheMiddle) {
    SKIP_WITHOUT_MODELS();
    const Picture both = TwoObjects::photo();
    const Picture ball = draw(both.format(), [&](int x, int y, int c) { return both.value({x < 240 ? x : 0, y}, c); });
    const Picture shifted =
        draw(ball.format(), [&](int x, int y, int c) { return ball.value({(x + 40) % 400, y}, c); });
    const Picture truth =
        draw({TwoObjects::size}, [](int x, int y, int) { return TwoObjects::fromBall(x + 40, y) < 1; });
    EXPECT_GT(overlapOf(subjectIn(shifted), truth), 0.95);
}

TEST(Subject, IsNotFoundInAWallNoiseOrAWeave) {
    SKIP_WITHOUT_MODELS();
    const Format format{{400, 300}, 3, Depth::U8};
    Random random(1);
    const auto weave = [](int x, int y, int c) {
        return 0.5F + 0.3F * std::sin(x / 3.F) * std::sin(y / 3.F) - c / 9.F;
    };
    for (const Picture& photo :
         {draw(format, [](int, int, int) { return 0.6F; }), randomPicture(format, random), draw(format, weave)})
        EXPECT_TRUE(says(errorOf([&] { subjectIn(photo); }), {"nothing", "stands out"}));
}

} // namespace
} // namespace flyaway::test
