#include "support/staged.hpp"

namespace flyaway::test {
namespace {

Picture alphaIn(const Picture& cutout) {
    return draw({cutout.size()}, [&](int x, int y, int) { return cutout.value({x, y}, 3); });
}

TEST(Sticker, TheOutlineOfADiscIsALargerDiscOfItsColour) {
    for (const float width : {1.F, 2.5F, 9.F, 40.F}) {
        Document document = redShape({200, 200}, disc({100.3F, 99.6F}, 45));
        document.settings.outline = {width, {0, 0, 255}};
        const Picture cutout = written(document, Output::Cutout);
        // A difference in alpha is one in the rim's place, in pixels.
        const Picture larger = redShape({200, 200}, disc({100.3F, 99.6F}, 45 + width)).matte;
        EXPECT_LT(largestDifference(alphaIn(cutout), larger), 0.3 + width / 50) << width;
        EXPECT_EQ(cutout.value({100, 100}), 1);
        EXPECT_EQ(cutout.value({145 + static_cast<int>(std::lround(width / 2)), 100}, 2), 1);
        EXPECT_EQ(cutout.value({0, 0}, 2), 0);
        EXPECT_EQ(largestDifference(written(document, Output::Alpha),
                                    written(redShape({200, 200}, disc({100.3F, 99.6F}, 45)), Output::Alpha)),
                  0);
    }
}

TEST(Sticker, AThinOutlineIsEvenAroundAnEnlargedSubject) {
    Document document = redShape({50, 50}, disc({25, 25}, 20));
    document.settings.output.size = {300, 300};
    document.settings.outline.width = 5;
    const Picture alpha = alphaIn(written(document, Output::Cutout));
    // The rim is within a quarter of one of the photo's pixels of where it belongs.
    const Rect wrong = boundsWhere(alpha.size(), [&](Point p) {
        const float inside = disc({150, 150}, 125)(static_cast<float>(p.x) + 0.5F, static_cast<float>(p.y) + 0.5F);
        return std::abs(inside) > 1.5F && (inside > 0) != (alpha.value(p) > 0.5F);
    });
    EXPECT_TRUE(wrong.empty());
}

TEST(Sticker, IsSolidAroundHairAndLeavesSpecksOut) {
    // Faint strands, with a gap between two of them that is just too wide to be closed.
    Document document =
        redShape({200, 200}, joined({box(40, 100, 160, 170), box(80, 70, 81, 101), box(99, 70, 100, 101),
                                     box(80, 80, 100, 81), box(180, 20, 181, 21)}));
    document.matte = draw(document.matte.format(),
                          [&](int x, int y, int) { return document.matte.value({x, y}) * (y < 100 ? 0.3F : 1.F); });
    document.settings.outline.width = 8;
    const Picture alpha = alphaIn(written(document, Output::Cutout));
    EXPECT_TRUE(boundsWhere({30, 40}, [&](Point p) { return alpha.value({75 + p.x, 74 + p.y}) < 1; }).empty());
    EXPECT_EQ(alpha.value({80, 64}), 1);
    EXPECT_EQ(alpha.value({183, 20}), 0);
}

TEST(Sticker, HasItsWidthInExportedPixelsAndIsNeverClipped) {
    Document document = redShape({400, 400}, box(100, 100, 300, 400));
    document.settings.outline = {10, {0, 0, 255}};
    for (const ExportSettings& output : {ExportSettings{.crop = Crop::Subject},
                                         {.size{100, 100}, .crop = Crop::Subject},
                                         {.crop = Crop::Canvas, .canvas{500, 500}, .fill = 100}}) {
        document.settings.output = output;
        const Picture cutout = written(document, Output::Cutout);
        const Rect subject = boundsWhere(cutout.size(), [&](Point p) { return cutout.value(p) > 0.5F; });
        const Rect sticker = boundsWhere(cutout.size(), [&](Point p) { return cutout.value(p, 3) > 0.5F; });
        EXPECT_NEAR(sticker.width() - subject.width(), 20, 1);
        EXPECT_NEAR(sticker.height() - subject.height(), 20, 1);
        EXPECT_LT(cutout.value({cutout.size().width / 2, 0}, 3), 0.5);
    }
    document.settings.output.canvas = {20, 20};
    EXPECT_TRUE(says(errorOf([&] { written(document, Output::Cutout); }), {"outline", "too wide"}));
}

} // namespace
} // namespace flyaway::test
