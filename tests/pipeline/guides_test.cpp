#include <vips/vips8>

#include "imaging/convolution.hpp"
#include "io/vips.hpp"
#include "pipeline/guides.hpp"
#include "pipeline/pipeline.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

class Guides : public testing::Test {
protected:
    Picture read(const Picture& file, GuideFile guide = {}, const std::string& name = "guide.png") {
        guide.path = folder.save(name, file);
        notices.clear();
        importGuide(queue(), guide, document, notices);
        return guide.kind == Source::Mask ? document.mask : document.labels;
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
    EXPECT_EQ(wrongShare(read(draw({grey.size(), 4, Depth::U8},
                                   [&](int x, int y, int c) {
                                       return c < 3 ? scene().photo.value({x, y}, c) : grey.value({x, y});
                                   }))),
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
    EXPECT_EQ(wrongShare(read(draw({{666, 500}, 1, Depth::U8},
                                   [&](int x, int y, int) {
                                       return grey.value({x / 2, y / 2});
                                   }))),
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
    EXPECT_TRUE(says(refusal(greyOf(labels)), {"--guide-orientation"}));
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
        EXPECT_EQ(largestDifference(read(file, {.kind = Source::Strokes}), strokes), 0);
}

TEST_F(Guides, MasksOfZeroAndOneAndOfClasses) {
    const Picture expected = painted({{255}, {0}, {0}});
    const GuideFile mask{.kind = Source::Mask};
    EXPECT_EQ(largestDifference(read(painted({{1}, {0}, {0}}), mask), expected), 0);
    EXPECT_EQ(
        largestDifference(read(painted({{0}, {255}, {255}}), {.kind = Source::Mask, .invertMask = true}), expected), 0);
    EXPECT_EQ(largestDifference(read(painted({{15}, {0}, {8}}), {.kind = Source::Mask, .maskValue = "15"}), expected),
              0);
    EXPECT_LT(largestDifference(read(scene().alpha, mask, "soft.tif"), scene().alpha), 0.003);
    EXPECT_TRUE(says(refusal(painted({{15}, {0}, {8}}), mask), {"0, 8, 15", "--mask-value"}));
    EXPECT_TRUE(says(refusal(painted({{128, 0, 0}, {0, 0, 0}, {0, 128, 0}}), mask), {"#800000"}));
    EXPECT_TRUE(says(refusal(painted({{0}, {0}, {0}}), mask), {"empty"}));
}

} // namespace
} // namespace flyaway::test
