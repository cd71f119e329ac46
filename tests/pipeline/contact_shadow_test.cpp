#include "support/staged.hpp"

namespace flyaway::test {
namespace {

/// On white, where the red channel then shows the shadow alone.
class Shaded {
public:
    explicit Shaded(Document document, float strength = 1) {
        document.settings.backdrop.contactShadow = strength;
        picture = written(document, Output::Composite);
    }

    float at(int x, int y) const { return 1 - picture.value({x, y}); }
    Rect bounds() const {
        return boundsWhere(picture.size(), [&](Point p) { return at(p.x, p.y) > 0; });
    }

    Picture picture;
};

TEST(ContactShadow, IsDarkAtTheGroundFadesAwayAndGoesWithTheStrength) {
    const Document bottle = redShape({200, 260}, box(70, 20, 130, 220));
    const Shaded full(bottle);
    EXPECT_GT(full.at(100, 220), 0.6);
    for (int y = 220; y < 240; ++y) EXPECT_LE(full.at(100, y + 1), full.at(100, y));
    EXPECT_LT(full.at(100, 226), full.at(100, 220) / 4);
    EXPECT_GT(full.bounds().top, 200);
    EXPECT_NEAR(full.at(65, 221), full.at(134, 221), 0.01);
    EXPECT_NEAR(Shaded(bottle, 0.5F).at(100, 221), full.at(100, 221) / 2, 0.01);

    Document shaded = bottle;
    shaded.settings.backdrop.contactShadow = 1;
    for (const Output output : {Output::Alpha, Output::Cutout})
        EXPECT_EQ(largestDifference(written(shaded, output), written(bottle, output)), 0);
}

TEST(ContactShadow, ScalesWithTheSubject) {
    const Shaded small(redShape({150, 150}, disc({75, 60}, 50)));
    const Shaded large(redShape({450, 450}, disc({225, 180}, 150)));
    for (int x = 40; x < 110; x += 5) {
        for (const int y : {111, 113}) EXPECT_NEAR(large.at(3 * x + 1, 3 * y + 1), small.at(x, y), 0.04);
    }
}

TEST(ContactShadow, ABallTouchesAtOnePlace) {
    const Shaded ball(redShape({300, 300}, disc({150, 130}, 100)));
    EXPECT_GT(ball.at(150, 230), 0.5);
    // Just off its flanks there is air, and the ground is lower down.
    EXPECT_EQ(ball.at(48, 130), 0);
    EXPECT_LT(ball.at(69, 191), 0.02);
    EXPECT_GT(ball.at(90, 224), 0.05);
}

TEST(ContactShadow, FollowsBothEdgesOfALaptopAndNotItsLid) {
    const Shaded laptop(redShape({400, 300}, joined({polygon({{60, 190}, {270, 165}, {340, 215}, {115, 252}}),
                                                     polygon({{45, 40}, {255, 25}, {270, 166}, {60, 191}})})));
    for (const Point edge : {Point{80, 214}, {100, 237}, {150, 247}, {230, 234}, {310, 221}})
        EXPECT_GT(laptop.at(edge.x, edge.y), 0.4) << edge.x;
    EXPECT_EQ(laptop.at(48, 100), 0);
    EXPECT_EQ(laptop.at(266, 90), 0);
}

TEST(ContactShadow, AnAnimalStandsOnAllItsFeetWithASoftShadowBetween) {
    const Shaded animal(
        redShape({400, 300}, joined({box(70, 70, 330, 150), box(75, 140, 90, 250), box(115, 140, 130, 238),
                                     box(270, 140, 285, 238), box(310, 140, 325, 250)})));
    const float between = animal.at(200, 246);
    EXPECT_GT(between, 0.05);
    for (const Point foot : {Point{82, 250}, {122, 238}, {277, 238}, {317, 250}})
        EXPECT_GT(animal.at(foot.x, foot.y), 2 * between) << foot.x;
    EXPECT_EQ(animal.at(200, 152), 0);
}

TEST(ContactShadow, EachOfTwoShoesHasItsOwn) {
    const Shaded shoes(redShape({400, 300}, joined({box(40, 190, 190, 250), box(220, 120, 360, 175)})));
    EXPECT_GT(shoes.at(115, 250), 0.5);
    EXPECT_GT(shoes.at(290, 175), 0.5);
}

TEST(ContactShadow, ThereIsNoneAlongASideThatTheFrameCuts) {
    const auto onCanvas = [](const Shape& shape) {
        Document document = redShape({200, 200}, shape);
        document.settings.output = {.crop = Crop::Canvas, .canvas{300, 300}, .fill = 50};
        return Shaded(document);
    };
    // A portrait, also with a matte that stops just short of the edge.
    for (const float bottom : {200.F, 199.F})
        EXPECT_TRUE(onCanvas(joined({disc({100, 70}, 40), box(30, 100, 170, bottom)})).bounds().empty());
    const Rect fromTheLeft = onCanvas(box(0, 50, 150, 150)).bounds();
    EXPECT_GE(fromTheLeft.left, 75);
    EXPECT_GT(fromTheLeft.right, 225);
    EXPECT_FALSE(onCanvas(disc({100, 100}, 100)).bounds().empty());
}

TEST(ContactShadow, IsNotClippedByACropOrACanvas) {
    Document document = redShape({200, 160}, box(20, 40, 180, 155));
    for (const ExportSettings& output : {ExportSettings{.crop = Crop::Subject},
                                         {.crop = Crop::Canvas, .canvas{200, 200}, .fill = 100},
                                         {.crop = Crop::Canvas, .canvas{400, 120}, .fill = 97}}) {
        document.settings.output = output;
        const Shaded shaded(document);
        const Rect bounds = shaded.bounds();
        EXPECT_FALSE(bounds.empty());
        EXPECT_EQ(bounds.clipped(Rect::of(shaded.picture.size()).grown(-1)), bounds);
    }
    // At the usual fill the subject gives up nothing.
    document.settings.output = {.crop = Crop::Canvas, .canvas{200, 200}};
    const Picture without = written(document, Output::Alpha);
    document.settings.backdrop.contactShadow = 1;
    EXPECT_EQ(largestDifference(written(document, Output::Alpha), without), 0);
}

} // namespace
} // namespace flyaway::test
