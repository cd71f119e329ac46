#include <cmath>

#include "editing/painting.hpp"
#include "flyaway/convert.hpp"
#include "flyaway/pipeline.hpp"
#include "flyaway/project.hpp"
#include "selection/plain_backdrop.hpp"
#include "support/backdrop_shoot.hpp"
#include "support/product_scene.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

using namespace studio;

constexpr Size size = shootSize;
constexpr Rect block{120, 60, 200, 180};

std::function<float(Point)> only(Rect subject) {
    return [=](Point p) { return subject.contains(p) ? 1.F : 0.F; };
}

/// A head with strands of half and of full cover, which cross and leave small holes.
float hairAt(Point p) {
    const double away = std::hypot(p.x - 160, p.y - 120);
    if (away < 40) return 1;
    if (away > 100) return 0;
    return p.x % 7 == 0 ? 1.F : p.y % 6 == 0 ? 0.5F : 0.F;
}

/// A warm shadow falls to the right of the block's foot.
Document shadowedBlock() {
    return shoot([](Point p) {
        return block.contains(p) ? Rgb{0.7F, 0.15F, 0.2F}
                                 : mixed(white, {0.62F, 0.55F, 0.48F}, softSpot(p, {215, 170}, 25));
    });
}

TEST(PlainBackdrop, OpensTheHandleKeepsTheLabelAndDropsTheShadow) {
    const std::vector<std::pair<Colour, Colour>> shoots{
        {{250, 250, 250}, {180, 40, 40}}, {{250, 250, 250}, {232, 232, 230}}, {{128, 128, 130}, {40, 60, 150}},
        {{40, 190, 70}, {190, 170, 160}}, {{30, 70, 200}, {200, 190, 170}},   {{12, 12, 12}, {220, 200, 60}}};
    for (size_t i = 0; i < shoots.size(); ++i) {
        const ProductScene made = productScene(shoots[i].first, shoots[i].second, i);
        const Picture alpha = alphaOf(documentOf(made.photo));
        const double error =
            sad(alpha, made.alpha) / sad(made.alpha, draw(made.alpha.format(), [](int, int, int) { return 0.F; }));
        RecordProperty("error" + std::to_string(i), std::to_string(error));
        EXPECT_LT(error, 0.02) << i;
        EXPECT_EQ(alpha.value(made.gap), 0) << i;
        EXPECT_EQ(alpha.value(made.label), 1) << i;
        EXPECT_EQ(alpha.value(made.shadow), 0) << i;
    }
}

TEST(PlainBackdrop, FollowsItsSwitchesAndLeavesNoSpill) {
    const ProductScene made = productScene({40, 190, 70}, {190, 170, 160}, 9);
    Document document = documentOf(made.photo);
    const Picture clean = queue().download(Pipeline(document).cutout(queue()));
    for (int x = 0; x < 640; ++x)
        EXPECT_LE(clean.value({x, 180}, 1), std::max(clean.value({x, 180}, 0), clean.value({x, 180}, 2)) + 0.01) << x;

    document.settings.trimap.openGaps = false;
    document.settings.castShadow = ShadowUse::Keep;
    const Picture kept = queue().download(Pipeline(document).cutout(queue()));
    EXPECT_EQ(kept.value(made.gap, 3), 1);
    EXPECT_NEAR(kept.value(made.shadow, 3), 0.3, 0.06);
    EXPECT_EQ(kept.value(made.shadow, 1), 0);
    EXPECT_EQ(kept.value({20, 20}, 3), 0);
}

TEST(PlainBackdrop, KeysAScreenThatIsUnevenCreasedAndShadowed) {
    constexpr Rect bust{120, 60, 200, 240};
    for (const Rgb& screen : {green, blue, lime}) {
        const Picture alpha = alphaOf(shoot([&](Point p) {
            const float light = (1 - static_cast<float>(p.x) / 900) * (1 - 0.4F * softSpot(p, {215, 170}, 30));
            return bust.contains(p) ? skin : lit(screen, light * (p.x % 90 < 3 ? 0.8F : 1));
        }));
        EXPECT_EQ(wrongPixels(alpha, only(bust), 0.05F), 0) << screen[0];
    }
}

TEST(PlainBackdrop, KeysBetweenStrands) {
    for (const Rgb& backdrop : {green, blue, white}) {
        const Picture alpha = alphaOf(shoot([&](Point p) { return mixed(backdrop, dark, hairAt(p)); }));
        // Of 31,000 pixels within the hair.
        EXPECT_LT(wrongPixels(alpha, hairAt, 0.1F), 100) << backdrop[0];
    }
}

TEST(PlainBackdrop, SeesThroughATangleOfFaintHairOnASweep) {
    const auto truth = [](Point p) {
        const double away = std::hypot(p.x - 160, p.y - 120);
        if (away < 40) return 1.F;
        const bool strand = (p.x % 9 == 0 && away < 105) || (p.y % 9 == 0 && away < 85);
        return strand ? 0.15F : away < 75 ? 0.04F : 0.F;
    };
    const Picture alpha = alphaOf(shoot([&](Point p) { return mixed(white, dark, truth(p)); }));
    EXPECT_LT(wrongPixels(alpha, truth, 0.1F), 100);
}

TEST(PlainBackdrop, OpensAMeshThatIsFinerThanItsWorkingCopy) {
    constexpr Rect basket{500, 300, 1102, 902};
    const auto truth = [&](Point p) {
        const bool frame = !basket.grown(-30).contains(p);
        return basket.contains(p) && (frame || p.x % 6 < 2 || p.y % 6 < 2) ? 1.F : 0.F;
    };
    const Picture alpha = alphaOf(shoot([&](Point p) { return mixed(white, dark, truth(p)); }, {1600, 1200}));
    EXPECT_LT(wrongPixels(alpha, truth), 3600); // 1% of the basket
}

TEST(PlainBackdrop, KeepsAShirtOfALikeHueAndItsColour) {
    constexpr Rgb shirt{0.11F, 0.36F, 0.21F};
    const Document document = shoot([&](Point p) { return !block.contains(p) ? green : p.y < 100 ? skin : shirt; });
    EXPECT_EQ(wrongPixels(alphaOf(document).crop({0, 105, 320, 240}), only({120, 0, 200, 75})), 0);
    const Picture cutout = cutoutOf(document);
    for (int x = block.left; x < block.right; ++x) EXPECT_NEAR(cutout.value({x, 150}, 1), shirt[1], 0.02) << x;
}

TEST(PlainBackdrop, TakesSpillOffAsFarAsItReachesAndNoFurther) {
    constexpr Rect coat{60, 40, 260, 240};
    constexpr Rect badge{200, 100, 208, 108};
    const Document document = shoot([&](Point p) {
        if (badge.contains(p)) return Rgb{0.1F, 0.5F, 0.3F};
        const float spill = 0.25F * std::max(1 - static_cast<float>(p.x - coat.left) / 80, 0.F);
        return coat.contains(p) ? mixed({0.7F, 0.68F, 0.68F}, green, spill) : green;
    });
    Pipeline pipeline(document);
    const Picture cutout = queue().download(pipeline.cutout(queue()));
    const auto excess = [](const Picture& picture, Point p) {
        return picture.value(p, 1) - std::max(picture.value(p, 0), picture.value(p, 2));
    };
    for (int x = coat.left; x < 190; ++x) {
        EXPECT_LT(excess(cutout, {x, 150}), 0.01) << x;
        EXPECT_EQ(cutout.value({x, 150}, 3), 1) << x;
    }
    EXPECT_EQ(cutout.value({204, 104}, 1), document.photo.pixels.value({204, 104}, 1));
    EXPECT_EQ(cutout.value({204, 104}, 3), 1);

    const Spill& spill = pipeline.plainBackdrop(queue())->spill;
    const Picture half = queue().download(despill(queue(), pipeline.photo(queue()), spill, 0.5F));
    const Point rim{70, 150};
    EXPECT_NEAR(half.value(rim, 1), (document.photo.pixels.value(rim, 1) + cutout.value(rim, 1)) / 2, 0.005);

    // A draft of a region takes off the same.
    const Rect region{50, 80, 230, 200};
    const Float4 view = pipeline.plainBackdrop(queue())->showing(region, size).view;
    const Image part = despill(queue(), reframe(queue(), pipeline.photo(queue()), region), spill, 0.5F, view);
    EXPECT_LT(largestDifference(queue().download(part).crop({15, 0, 140, 120}), half.crop({65, 80, 190, 200})), 0.005);
}

TEST(PlainBackdrop, LeavesOutTheRoomAndAStand) {
    const Picture alpha = alphaOf(shoot([](Point p) {
        const bool room = p.x < 25 + p.y / 20 || p.x > 295 || p.y < 15;
        if (room) return lit(skin, (p.x / 9 + p.y / 13) % 2 == 0 ? 0.3F : 0.8F);
        return block.contains(p) ? skin : p.x / 4 == 65 ? dark : green;
    }));
    EXPECT_EQ(wrongPixels(alpha, only(block)), 0);
}

TEST(PlainBackdrop, DropsATintedShadowOrKeepsItSmoothAndWithinThePaint) {
    Document document = shadowedBlock();
    EXPECT_LT(wrongPixels(alphaOf(document), only(block)), 40);

    document.settings.castShadow = ShadowUse::Keep;
    const Picture kept = alphaOf(document);
    for (int x = 210; x < 300; ++x) {
        const float darkening = (1 - 0.55F / 0.94F) * softSpot({x, 170}, {215, 170}, 25);
        EXPECT_NEAR(kept.value({x, 170}), darkening, 0.03) << x;
    }

    Document boxed = document;
    edit(boxed.labels, [](WritablePicture& labels) {
        fillOutside(labels, std::array<Position, 4>{{{90, 30}, {235, 30}, {235, 220}, {90, 220}}}, 2);
    });
    const Picture inBox = alphaOf(boxed);
    EXPECT_EQ(inBox.value({236, 170}), 0);
    EXPECT_NEAR(inBox.value({212, 170}), kept.value({212, 170}), 0.02);

    paint(document.labels, {{225, 160}, 2}, {{225, 180}, 2}, 2);
    EXPECT_LT(wrongPixels(alphaOf(document), only(block), 0.1F), 100);
}

TEST(PlainBackdrop, SpreadsAStrokeOverThePatchThatItTouches) {
    constexpr Rect slab{200, 120, 270, 180};
    const auto both = [&](Point p) { return block.contains(p) || slab.contains(p) ? 1.F : 0.F; };
    for (const Rgb& backdrop : {white, green}) {
        Document document = shoot([&](Point p) {
            return block.contains(p) ? skin : slab.contains(p) ? dark : backdrop;
        });
        EXPECT_LT(wrongPixels(alphaOf(document), both), 40);
        paint(document.labels, {{230, 150}, 2}, {{245, 150}, 2}, 2);
        EXPECT_LT(wrongPixels(alphaOf(document), only(block)), 150) << backdrop[0]; // of the slab's 4,200
    }

    // The end of a stroke overshoots onto the subject.
    Document overshot = shoot([&](Point p) { return block.contains(p) ? skin : slab.contains(p) ? dark : green; });
    paint(overshot.labels, {{197, 150}, 2}, {{250, 150}, 2}, 2);
    EXPECT_LT(wrongPixels(alphaOf(overshot), only(block)), 150);

    // A sleeve of the screen's very hue passes for a shadow on it.
    Document document =
        shoot([&](Point p) { return block.contains(p) ? skin : lit(green, slab.contains(p) ? 0.6F : 1); });
    EXPECT_EQ(alphaOf(document).value({255, 130}), 0);
    paint(document.labels, {{230, 150}, 2}, {{245, 150}, 2}, 1);
    EXPECT_LT(wrongPixels(alphaOf(document), both), 40);
}

TEST(PlainBackdrop, DoesNotSpreadABoxOrAStrokeThatGrazesOrHasNoPatch) {
    Document document = shoot([](Point p) { return block.contains(p) ? skin : green; });
    edit(document.labels, [](WritablePicture& labels) {
        fillOutside(labels, std::array<Position, 4>{{{60, 20}, {290, 20}, {290, 150}, {60, 150}}}, 2);
    });
    paint(document.labels, {{75, 100}, 2}, {{122, 100}, 2}, 2);
    paint(document.labels, {{250, 60}, 2}, {{255, 60}, 2}, 1);
    const Picture alpha = alphaOf(document);
    EXPECT_LT(wrongPixels(alpha, only({120, 60, 200, 150})), 600);
    EXPECT_EQ(alpha.value({252, 60}), 1);
    EXPECT_EQ(alpha.value({121, 100}), 0);
}

TEST(PlainBackdrop, RefusesWhatIsNotPlainUnlessItIsPaintedOrStored) {
    const auto refused = [](const Document& document) {
        return says(errorOf([&] { alphaOf(document); }), {"not plain"});
    };
    const auto before = [](const std::function<Rgb(Point)>& behind) {
        return shoot([&](Point p) { return block.contains(p) ? Rgb{0.8F, 0.1F, 0.1F} : behind(p); });
    };
    Random random(8);
    EXPECT_TRUE(refused(documentOf(scene().photo)));
    EXPECT_TRUE(refused(before([](Point p) { return p.y < 110 ? blue : lit(skin, 0.5F); })));
    EXPECT_TRUE(refused(before([&](Point) { return lit(green, random.uniform(0.5F, 1.2F)); })));
    Document concrete = before([&](Point) { return lit(white, random.uniform(0.55F, 0.8F)); });
    EXPECT_TRUE(refused(concrete));

    const Folder folder;
    PendingFile file(folder / "wall.flyaway");
    writeProject(file, concrete);
    file.commit();
    EXPECT_EQ(alphaOf(readProject(folder / "wall.flyaway")).value({160, 120}), 1);
    paint(concrete.labels, {{20, 20}, 3}, {{40, 20}, 3}, 2);
    EXPECT_EQ(alphaOf(concrete).value({160, 120}), 1);

    EXPECT_TRUE(says(errorOf([] { alphaOf(shoot([](Point) { return green; })); }), {"nothing stands out"}));
}

TEST(PlainBackdrop, GivesAnErrorForPicturesTooSmallToHaveOne) {
    for (const Size tiny : {Size{1, 1}, {1, 40}, {40, 1}, {3, 2}}) {
        for (const Rgb& backdrop : {white, green}) {
            Document document = shoot([&](Point) { return backdrop; }, tiny);
            document.settings.castShadow = ShadowUse::Keep;
            EXPECT_THROW(alphaOf(document), Error);
            document.stored = true;
            EXPECT_THROW(alphaOf(document), MissingLabels);
        }
    }
}

} // namespace
} // namespace flyaway::test
