
#include "flyaway/guides.hpp"
#include "flyaway/convolution.hpp"
#include "flyaway/pipeline.hpp"
#include "io/guide_pixels.hpp"
#include "io/vips.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

class Guides : public testing::Test {
protected:
    Picture read(const Picture& file, GuideFile guide = {}, const std::string& name = "guide.png") {
        guide.path = folder.save(name, file);
        notices.clear();
        importGuide(queue(), guide, document, notices);
        return guide.kind == sourceNamed("mask") ? document.mask : document.labels;
    }

    std::string refusal(const Picture& file, const GuideFile& guide = {}) {
        const Picture before = document.labels;
        std::string message = errorOf([&] { read(file, guide); });
        EXPECT_EQ(document.labels, before);
        return message;
    }

    /// The scene's trimap with these colours for foreground, background and unknown.
    static Picture painted(const std::vector<std::vector<float>>& colours, Depth depth = Depth::U8) {
        return draw({scene().labels.size(), static_cast<int>(colours[0].size()), depth},
                    [&](int x, int y, int c) { return colours[scene().labels.row<uint8_t>(y)[x] - 1][c] / 255; });
    }

    static double wrongShare(const Picture& labels) {
        return sad(greyOf(labels), greyOf(scene().labels)) * 2000 / static_cast<double>(labels.size().area());
    }

    /// The share of pixels that are clearly on the wrong side.
    static double misreadShare(const Picture& mask, const Picture& truth) {
        const GuidePixels read(mask);
        const GuidePixels right(truth);
        return read.share([&](size_t i) { return std::abs(read.grey(i) - right.grey(i)) > 127; });
    }

    Folder folder;
    Document document = Document::of({scene().photo});
    Notices notices;
};

TEST_F(Guides, EveryWayOfDrawingATrimapReadsTheSame) {
    const std::vector<std::vector<std::vector<float>>> ways{
        {{255}, {0}, {102}},
        {{255}, {0}, {160}},
        {{255}, {0}, {200}},
        {{250}, {4}, {128}},
        {{255, 255, 255}, {0, 0, 0}, {128, 128, 128}},
        {{255, 255, 255, 255}, {0, 0, 0, 255}, {102, 102, 102, 255}},
        {{0, 255}, {0, 0}, {0, 128}},
        {{255, 255, 255, 255}, {255, 255, 255, 0}, {255, 255, 255, 128}},
        {{255, 255, 255, 255}, {0, 0, 0, 255}, {0, 0, 0, 0}},
        {{255, 0, 0}, {0, 0, 255}, {0, 255, 0}}};
    for (size_t i = 0; i < ways.size(); ++i) {
        for (const Depth depth : {Depth::U8, Depth::U16}) EXPECT_EQ(wrongShare(read(painted(ways[i], depth))), 0) << i;
        EXPECT_TRUE(notices.empty());
    }
    const Picture grey = greyOf(scene().labels);
    EXPECT_EQ(wrongShare(read(draw(
                  {grey.size(), 4, Depth::U8},
                  [&](int x, int y, int c) { return c < 3 ? scene().photo.value({x, y}, c) : grey.value({x, y}); }))),
              0);
    toVips(grey).write_to_file((folder / "rough.jpg[Q=50]").c_str());
    EXPECT_LT(wrongShare(read(readPhoto(folder / "rough.jpg").pixels)), 0.0005);
    EXPECT_LT(wrongShare(read(painted(ways.back()), {}, "colours.jpg")), 0.002);
    EXPECT_LT(wrongShare(read(
                  queue().download(convolve(queue(), queue().upload(grey), Weights::gaussian(0.7F), Border::Clamp)))),
              0.001);
}

TEST_F(Guides, ATrimapSavedAsJpegGivesAsGoodAMatte) {
    const auto errorWith = [&](const Picture& trimap) {
        read(trimap);
        return sad(queue().download(Pipeline(document).matte(queue())), scene().alpha);
    };
    toVips(greyOf(scene().labels)).write_to_file((folder / "rough.jpg[Q=50]").c_str());
    EXPECT_LT(errorWith(readPhoto(folder / "rough.jpg").pixels), 1.02 * errorWith(greyOf(scene().labels)));
}

TEST_F(Guides, AnotherSizeIsScaledAndWhatIsUnclearIsRefused) {
    const Picture grey = greyOf(scene().labels);
    EXPECT_EQ(wrongShare(read(
                  draw({{666, 500}, 1, Depth::U8}, [&](int x, int y, int) { return grey.value({x / 2, y / 2}); }))),
              0);
    EXPECT_TRUE(says(notices.at(0), {"666x500", "333x250"}));
    read(painted({{255}, {0}, {0}}));
    EXPECT_TRUE(says(notices.at(0), {"hard mask"}));

    EXPECT_TRUE(says(refusal(grey.crop({0, 0, 250, 250})), {"guide.png", "250x250", "333x250"}));
    EXPECT_TRUE(says(refusal(painted({{2}, {0}, {1}})), {"guide.png", "0, 1, 2"}));
    EXPECT_TRUE(says(refusal(scene().photo), {"guide.png", "photo"}));
    EXPECT_TRUE(says(refusal(painted({{128}, {0}, {128}})), {"no foreground"}));
    EXPECT_TRUE(says(refusal(painted({{255}, {128}, {128}})), {"no background"}));
}

TEST(GuideScaling, IsSmoothForMasksAndKeepsLabelsWhole) {
    const Folder folder;
    const auto bands = [](int x, int, int) { return x < 10 ? 1.F : x < 20 ? 0.F : 0.5F; };
    Document document =
        Document::of({draw({{120, 80}, 3, Depth::U8}, [](int x, int, int) { return x < 40 ? 0.8F : 0.2F; })});
    importGuide(queue(), {folder.save("a.png", draw({{30, 20}, 1, Depth::U8}, bands)), Source::Trimap}, document);
    EXPECT_EQ(std::pair(document.labels.row<Label>(9)[79], document.labels.row<Label>(9)[80]),
              std::pair(Label::Background, Label::Unknown));
    const Picture hard = draw({{30, 20}, 1, Depth::U8}, [](int x, int, int) { return x < 10 ? 1.F : 0.F; });
    importGuide(queue(), {folder.save("b.png", hard), Source::Mask}, document);
    EXPECT_NEAR(document.mask.value({39, 9}), 0.625, 0.01);
}

TEST_F(Guides, AGuideMayFollowTheStoredPixelsOfATurnedPhoto) {
    // Off centre, or the two readings would be alike.
    const Rect square{20, 0, 270, 250};
    const Picture labels = scene().labels.crop(square);
    for (const auto& [orientation, inverse] : {std::pair{2, 2}, {3, 3}, {4, 4}, {5, 5}, {6, 8}, {7, 7}, {8, 6}}) {
        document = Document::of({scene().photo.crop(square), {.orientation = orientation}});
        EXPECT_EQ(largestDifference(read(greyOf(labels)), labels), 0) << orientation;
        EXPECT_TRUE(notices.empty());
        EXPECT_EQ(largestDifference(read(orient(greyOf(labels), inverse)), labels), 0) << orientation;
        EXPECT_EQ(notices.size(), 1);
    }
    document.photo.pixels = draw(document.photo.pixels.format(), [](int, int, int) { return 0.5F; });
    EXPECT_TRUE(says(refusal(greyOf(labels)), {"orientation"}));
    EXPECT_EQ(remedyFor([&] { read(greyOf(labels)); }), Remedy::NameOrientation);
    EXPECT_EQ(largestDifference(read(greyOf(labels), {.orientation = GuideOrientation::Stored}), orient(labels, 8)), 0);
}

TEST_F(Guides, StrokesMayLieOnGreyOnTransparencyOrOverThePhoto) {
    const Picture strokes = drawLabels(document.size(), [](int x, int y) {
        return y / 5 != 25   ? Label::Unpainted
               : x < 40      ? Label::Background
               : x / 50 == 3 ? Label::Foreground
                             : Label::Unpainted;
    });
    const Picture grey = greyOf(strokes);
    const auto blank = [&](int x, int y) { return strokes.value({x, y}) == 0; };
    const Picture layer = draw({grey.size(), 4, Depth::U8}, [&](int x, int y, int c) {
        return blank(x, y) ? 0 : c == 3 ? 1 : grey.value({x, y});
    });
    const Picture over = draw(scene().photo.format(), [&](int x, int y, int c) {
        return blank(x, y) ? scene().photo.value({x, y}, c) : grey.value({x, y});
    });
    for (const Picture& file : {grey, layer, over})
        EXPECT_EQ(largestDifference(read(file, {.kind = sourceNamed("strokes")}), strokes), 0);
}

TEST_F(Guides, MasksOfZeroAndOneAndOfClasses) {
    const Picture expected = painted({{255}, {0}, {0}});
    const GuideFile mask{.kind = sourceNamed("mask")};
    EXPECT_EQ(largestDifference(read(painted({{1}, {0}, {0}}), mask), expected), 0);
    EXPECT_EQ(largestDifference(read(painted({{0}, {255}, {255}}), {.kind = sourceNamed("mask"), .invertMask = true}),
                                expected),
              0);
    EXPECT_EQ(
        largestDifference(read(painted({{15}, {0}, {8}}), {.kind = sourceNamed("mask"), .maskValue = "15"}), expected),
        0);
    EXPECT_LT(largestDifference(read(scene().alpha, mask, "soft.tif"), scene().alpha), 0.003);
    EXPECT_TRUE(says(refusal(painted({{15}, {0}, {8}}), mask), {"0, 8, 15"}));
    EXPECT_EQ(remedyFor([&] { read(painted({{15}, {0}, {8}}), mask); }), Remedy::NameClass);
    EXPECT_TRUE(says(refusal(painted({{128, 0, 0}, {0, 0, 0}, {0, 128, 0}}), mask), {"#800000"}));
    EXPECT_TRUE(says(refusal(painted({{0}, {0}, {0}}), mask), {"empty"}));
}

TEST_F(Guides, AFaintOrTranslucentMaskReadsAsAFullOne) {
    const GuideFile mask{.kind = sourceNamed("mask")};
    const Picture hard = painted({{255}, {0}, {255}});
    const Picture smooth =
        queue().download(convolve(queue(), queue().upload(hard), Weights::gaussian(1), Border::Clamp));
    for (const Picture& full : {hard, smooth}) {
        for (const float level : {0.12F, 0.3F, 0.5F, 0.8F}) {
            const auto faint = [&](int x, int y, int) { return level * full.value({x, y}); };
            const Picture layer = draw({full.size(), 4, Depth::U8}, [&](int x, int y, int c) {
                return c == 3 ? faint(x, y, c) : c == 0 ? 1 : 0;
            });
            EXPECT_LT(largestDifference(read(layer, mask), full), 0.03) << level;
            EXPECT_LT(largestDifference(read(draw(full.format(), faint), mask), full), 0.03) << level;
            EXPECT_LT(misreadShare(read(draw(full.format(), faint), mask, "faint.jpg"), full), 0.002) << level;
        }
    }
    Random random(2);
    EXPECT_TRUE(
        says(refusal(draw(hard.format(), [&](int, int, int) { return random.uniform(0, 0.04F); }), mask), {"empty"}));
}

TEST_F(Guides, AMaskMayHaveAnyTwoColours) {
    const Picture expected = painted({{255}, {0}, {255}});
    const std::vector<float> blue{0, 0, 255};
    const std::vector<float> brown{128, 64, 0};
    const std::vector<float> black{0, 0, 0};
    for (const auto& [subject, ground] :
         {std::pair{blue, brown}, {brown, blue}, {blue, black}, {brown, {255, 255, 255}}}) {
        const Picture file = painted({subject, ground, subject});
        EXPECT_EQ(largestDifference(read(file, {.kind = sourceNamed("mask")}), expected), 0);
        toVips(file).write_to_file((folder / "rough.jpg[Q=75]").c_str());
        const Picture rough = readPhoto(folder / "rough.jpg").pixels;
        EXPECT_LT(misreadShare(read(rough, {.kind = sourceNamed("mask")}), expected), 0.003);
        const std::string name = toString(GuidePixels(painted({subject, subject, subject})).colour(0));
        EXPECT_LT(misreadShare(read(rough, {.kind = sourceNamed("mask"), .maskValue = name}), expected), 0.003);
    }
    const Picture halves =
        draw(scene().photo.format(), [&](int x, int, int c) { return (x < 166 ? blue : brown)[c] / 255; });
    EXPECT_TRUE(says(refusal(halves, {.kind = sourceNamed("mask")}), {"#0000ff"}));
    EXPECT_EQ(remedyFor([&] { read(halves, {.kind = sourceNamed("mask")}); }), Remedy::NameClass);
    EXPECT_NE(errorOf([&] { read(painted({blue, black, brown}), {.kind = sourceNamed("mask")}, "three.jpg"); }),
              "no error");
    EXPECT_TRUE(says(refusal(scene().photo, {.kind = sourceNamed("mask")}), {"photo"}));
}

TEST_F(Guides, APalettesIndicesAreItsClasses) {
    // Index 1 holds the border here, so only the palette can tell.
    const Photo file{.pixels = painted({{128, 64, 0}, {0, 0, 255}, {128, 64, 0}}),
                     .palette = {{128, 64, 0}, {0, 0, 255}}};
    for (const char* value : {"", "1", "#0000FF"}) {
        importGuide(queue(), {.kind = sourceNamed("mask"), .maskValue = value}, file, document, notices);
        EXPECT_EQ(largestDifference(document.mask, painted({{0}, {255}, {0}})), 0) << value;
    }
    for (const char* name : {"a.png[palette]", "a.gif"}) {
        toVips(file.pixels).write_to_file((folder / name).c_str());
        const Photo indexed = readPhoto(folder / std::string(name, 5));
        EXPECT_GE(std::ranges::count(indexed.palette, GuidePixels(indexed.pixels).colour(0)), 1) << name;
    }
}

TEST_F(Guides, ASquareMaskIsStretchedOnlyIfItThenFits) {
    const GuideFile mask{.kind = sourceNamed("mask")};
    const auto square = [](Rect shown) {
        return draw({{160, 160}, 1, Depth::U8}, [&](int x, int y, int) {
            const Point place{shown.left + x * shown.width() / 160, shown.top + y * shown.height() / 160};
            return Rect::of(scene().alpha.size()).contains(place) && scene().alpha.value(place) > 0.5F ? 1.F : 0.F;
        });
    };
    const Picture squeezed = square(Rect::of(document.size()));
    EXPECT_LT(misreadShare(read(squeezed, mask), scene().alpha), 0.03);
    EXPECT_TRUE(says(notices.at(0), {"160x160", "stretched"}));
    for (const Rect other :
         {Rect{0, 0, 333, 333}, Rect{0, -41, 333, 292}, Rect{41, 0, 291, 250}, Rect{60, 40, 393, 290}})
        EXPECT_TRUE(says(refusal(square(other), mask), {"160x160", "edges"})) << other.left << " " << other.top;
}

TEST_F(Guides, ASubjectThatIsTransparentInThePhotoIsAnError) {
    const Picture holed = draw({document.size(), 4, Depth::U8}, [](int x, int y, int c) {
        return c < 3 ? scene().photo.value({x, y}, c) : 1 - scene().alpha.value({x, y});
    });
    document = Document::of({holed});
    EXPECT_TRUE(says(refusal(holed, {.kind = sourceNamed("mask"), .invertMask = true}), {"transparent", "blank"}));
    EXPECT_EQ(errorOf([&] { read(holed, {.kind = sourceNamed("mask")}); }), "no error");
}

TEST(GuideNames, OnlyAWholeLastWordCounts) {
    for (const char* name :
         {"mask.png", "cat_mask.png", "cat.jpg.MASK.png", "cat mask.png", "catMask.png", "12mask.png"})
        EXPECT_EQ(guideKindByName(name), sourceNamed("mask")) << name;
    EXPECT_EQ(guideKindByName("cat-trimap.png"), sourceNamed("trimap"));
    for (const char* name :
         {"damask.jpg", "DAMASK.JPG", "brushstrokes.jpg", "mask_of_gold.jpg", "mask/cat.jpg", "ask.jpg"})
        EXPECT_EQ(guideKindByName(name), std::nullopt) << name;
}

} // namespace
} // namespace flyaway::test
