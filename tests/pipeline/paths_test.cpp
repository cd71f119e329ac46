#include <numbers>

#include "editing/draft.hpp"
#include "flyaway/export.hpp"
#include "flyaway/project.hpp"
#include "selection/path.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

constexpr Size size{160, 120};
using Corner = std::array<double, 2>;
using Polygon = std::vector<Corner>;

/// The reference: Sutherland and Hodgman's clipping to the pixel's square, and the area of what is left.
float areaWithin(Polygon polygon, int x, int y) {
    for (int side = 0; side < 4; ++side) {
        const auto depth = [&](const Corner& at) {
            const double offset = at[side % 2] - (side % 2 == 0 ? x : y);
            return side < 2 ? offset : 1 - offset;
        };
        Polygon kept;
        for (size_t i = 0; i < polygon.size(); ++i) {
            const Corner& a = polygon[i];
            const Corner& b = polygon[i + 1 < polygon.size() ? i + 1 : 0];
            const double from = depth(a);
            const double to = depth(b);
            if (from >= 0) kept.push_back(a);
            if (from * to < 0)
                kept.push_back({std::lerp(a[0], b[0], from / (from - to)), std::lerp(a[1], b[1], from / (from - to))});
        }
        polygon = std::move(kept);
    }
    double twice = 0;
    for (size_t i = 0; i < polygon.size(); ++i) {
        const Corner& next = polygon[(i + 1) % polygon.size()];
        twice += polygon[i][0] * next[1] - next[0] * polygon[i][1];
    }
    return static_cast<float>(std::abs(twice) / 2);
}

Path pathOf(const Polygon& corners, bool closed) {
    Path path{.closed = closed};
    for (const auto& [x, y] : corners) path.nodes.push_back({{static_cast<float>(x), static_cast<float>(y)}});
    return path;
}

Path boxOf(double left, double top, double right, double bottom) {
    return pathOf({{left, top}, {right, top}, {right, bottom}, {left, bottom}}, true);
}

Picture matteOf(const Pixel& pixel, Size of = size) {
    return draw({of}, pixel);
}

/// With the paths as its source, or as corrections of a given matte.
Document documentOf(const Paths& paths, const Picture& matte = {}, Size of = size) {
    Document document = Document::of({draw({of, 3, Depth::U8}, [](int, int, int) { return 0.5F; })});
    document.matte = matte;
    document.settings.trimap.source = matte ? Source::Matte : Source::Paths;
    setPaths(document, paths);
    return document;
}

Picture alphaOf(const Document& document) {
    return queue().download(Pipeline(document).alpha(queue()));
}

TEST(Paths, APolygonGivesItsExactCoverage) {
    // Concave, with a spike that is thinner than a pixel, and partly outside the photo.
    const Polygon corners{{-20.25, 30.5},  {70.125, 10.75}, {150.5, 11.25},  {80.25, 12.5}, {190.5, 70.25},
                          {100.5, 140.75}, {90.375, 50.5},  {40.75, 100.25}, {40.75, 60.5}};
    const Picture expected = matteOf([&](int x, int y, int) { return areaWithin(corners, x, y); });
    for (const Polygon& order : {corners, Polygon(corners.rbegin(), corners.rend())})
        EXPECT_LT(largestDifference(alphaOf(documentOf({pathOf(order, true)})), expected), 1e-4);
}

TEST(Paths, ACurveGivesItsCoverageAndKeepsItWhenANodeIsAdded) {
    Path path{.nodes = {{{6.5, 20}, {2, 36}, {12, -6}}, {{38, 18.25}, {30, 25}, {46, 34}}}, .closed = true};
    Polygon dense;
    for (size_t i = 0; i < 2; ++i) {
        for (int step = 0; step < 300; ++step) {
            const Curve curve = path.curve(i);
            Polygon level;
            for (const Position point : curve) level.push_back({point.x, point.y});
            for (; level.size() > 1; level.pop_back()) {
                for (size_t k = 0; k + 1 < level.size(); ++k)
                    level[k] = {std::lerp(level[k][0], level[k + 1][0], step / 300.0),
                                std::lerp(level[k][1], level[k + 1][1], step / 300.0)};
            }
            dense.push_back(level[0]);
        }
    }
    const Picture expected = matteOf([&](int x, int y, int) { return areaWithin(dense, x, y); }, {44, 36});
    EXPECT_LT(largestDifference(alphaOf(documentOf({path}, {}, {44, 36})), expected), 1.0 / 255);
    path.split(1, 0.3F);
    EXPECT_EQ(path.nodes.size(), 3);
    EXPECT_LT(largestDifference(alphaOf(documentOf({path}, {}, {44, 36})), expected), 1.0 / 255);
}

TEST(Paths, ALoopWithinAnotherIsAHoleAndFlippingSwapsTheSides) {
    const auto ring = [](int x, int y, int) {
        return Rect{10, 10, 150, 110}.contains({x, y}) && !Rect{20, 20, 140, 100}.contains({x, y}) ? 1.F : 0.F;
    };
    Paths paths{boxOf(20, 20, 140, 100), boxOf(10, 10, 150, 110)};
    EXPECT_EQ(largestDifference(alphaOf(documentOf(paths)), matteOf(ring)), 0);
    paths[1].flipped = true;
    EXPECT_EQ(
        largestDifference(alphaOf(documentOf(paths)), matteOf([&](int x, int y, int c) { return 1 - ring(x, y, c); })),
        0);
}

TEST(Paths, HaveAFeatherOfTheirOwn) {
    Path path = boxOf(50.25, -100, 400, 300);
    path.feather = 3;
    Document document = documentOf({path}, matteOf([](int x, int, int) { return x >= 47 ? 1.F : 0.F; }));
    document.settings.edge.feather = 1;
    document.settings.edge.shift = 2;
    const Picture expected = matteOf([](int x, int, int) {
        double mean = 0;
        for (int i = 0; i < 16; ++i)
            mean += (1 + std::erf((x + (i + 0.5) / 16 - 50.25) / 3 / std::numbers::sqrt2)) / 32;
        return static_cast<float>(mean);
    });
    EXPECT_LT(largestDifference(alphaOf(document), expected), 1e-3);
}

/// The subject is on the right of a soft, wavy edge. Something else stands on the left.
float wavy(int x, int y, int /*channel*/) {
    if (x >= 50 && x < 60) return 1;
    return std::clamp((static_cast<float>(x) - 80 - 6 * std::sin(static_cast<float>(y) / 7)) / 8 + 0.5F, 0.F, 1.F);
}

TEST(Paths, AnOpenOneIsTheEdgeAlongItAndJoinsTheMatteWithNoSeam) {
    const Polygon line{{78.25, 30}, {82.5, 70.25}, {79.75, 120}};
    const Polygon side{line[0], line[1], line[2], {160, 120}, {160, 30}};
    const Picture solved = matteOf(wavy);
    for (const Polygon& order : {line, Polygon(line.rbegin(), line.rend())}) {
        const Picture alpha = alphaOf(documentOf({pathOf(order, false)}, solved));
        const Picture expected =
            matteOf([&](int x, int y, int c) { return y < 30 || x < 60 ? wavy(x, y, c) : areaWithin(side, x, y); });
        // It takes over within 8 pixels, and twice as many more as the matte is off.
        for (const Rect part : {Rect{0, 0, 160, 30}, Rect{0, 54, 160, 120}})
            EXPECT_LT(largestDifference(alpha.crop(part), expected.crop(part)), 1e-4);
        for (int y = 28; y < 56; ++y) {
            for (int x = 62; x < 100; ++x)
                EXPECT_LT(std::abs(alpha.value({x, y}) - alpha.value({x, y + 1})), 0.3F) << x << " " << y;
        }
    }
}

TEST(Paths, AnOpenOneThatEndsOffTheEdgeLeavesNoHorn) {
    const Picture solved = matteOf([](int x, int, int) { return x >= 80 ? 1.F : 0.F; });
    for (const int place : {68, 74, 86, 92}) {
        const auto across = static_cast<double>(place);
        const Picture alpha = alphaOf(documentOf({pathOf({{across, 15}, {across, 105}}, false)}, solved));
        // One edge, with no notch behind it: alpha only rises along each row.
        float fall = 0;
        for (int y = 0; y < size.height; ++y) {
            for (int x = 1; x < size.width; ++x) fall = std::max(fall, alpha.value({x - 1, y}) - alpha.value({x, y}));
        }
        EXPECT_LT(fall, 0.02F) << place;
        EXPECT_EQ(std::pair(alpha.value({place - 1, 60}), alpha.value({place, 60})), std::pair(0.F, 1.F));
    }
}

TEST(Paths, AnOpenOneCutsOffTheSmallerPieceUnlessItIsFlipped) {
    const auto bar = [](int left, int right) {
        return matteOf([=](int x, int y, int) { return Rect{left, 50, right, 70}.contains({x, y}) ? 1.F : 0.F; });
    };
    Path cut = pathOf({{110, 35}, {110, 85}}, false);
    for (const int end : {125, 150})
        EXPECT_EQ(largestDifference(alphaOf(documentOf({cut}, bar(5, end))).crop({0, 50, 160, 70}),
                                    bar(5, 110).crop({0, 50, 160, 70})),
                  0)
            << end;
    cut.flipped = true;
    const Picture flipped = alphaOf(documentOf({cut}, bar(5, 150)));
    EXPECT_EQ(std::pair(flipped.value({20, 60}), flipped.value({140, 60})), std::pair(0.F, 1.F));
}

TEST(Paths, AClosedOneTrimsTheBodyAndLeavesTheHeadUnlessItIsAlone) {
    const Rect head{60, 5, 100, 60};
    const Picture solved = matteOf([&](int x, int y, int) {
        return head.contains({x, y}) ? 0.9F : Rect{14, 55, 135, 116}.contains({x, y}) ? 1.F : 0.F;
    });
    Path body = boxOf(20, 60, 140, 110);
    const Picture alpha = alphaOf(documentOf({body}, solved));
    const Picture box = alphaOf(documentOf({body}));
    EXPECT_EQ(largestDifference(alpha.crop(head), solved.crop(head)), 0);
    for (const Rect part : {Rect{0, 0, 48, 120}, Rect{112, 0, 160, 120}, Rect{0, 60, 160, 120}})
        EXPECT_EQ(largestDifference(alpha.crop(part), box.crop(part)), 0);
    body.alone = true;
    EXPECT_EQ(largestDifference(alphaOf(documentOf({body}, solved)), box), 0);
}

TEST(Paths, TheEdgeBrushHandsAStretchOfThemToTheSolver) {
    const auto truth = [](int x, int, int) { return std::clamp((static_cast<float>(x) - 70) / 20, 0.F, 1.F); };
    Document document = documentOf({boxOf(80, -5, 170, 125)});
    document.photo.pixels =
        draw({size, 3, Depth::U8}, [&](int x, int y, int c) { return c == 1 ? truth(x, y, c) : 0.2F; });
    document.settings.quality = Quality::Fast;
    paint(document.labels, {{80, -20}, 18}, {{80, 40}, 18}, static_cast<uint8_t>(Label::Unknown));
    const Picture alpha = alphaOf(document);
    const Picture solved = queue().download(Pipeline(document).matte(queue()));
    EXPECT_LT(largestDifference(alpha.crop({0, 0, 160, 30}), solved.crop({0, 0, 160, 30})), 1e-6);
    EXPECT_GT(std::ranges::count_if(alpha.row<float>(10), [](float value) { return value > 0.1 && value < 0.9; }), 8);
    EXPECT_EQ(std::pair(alpha.value({79, 90}), alpha.value({80, 90})), std::pair(0.F, 1.F));
}

TEST(Paths, LeaveNoBackgroundInTheColours) {
    constexpr std::array subject{0.15F, 0.1F, 0.3F};
    constexpr std::array background{0.3F, 0.95F, 0.6F};
    for (const float feather : {0.F, 2.F}) {
        Path path = boxOf(80.5, -50, 300, 200);
        path.feather = feather;
        Document document = documentOf({path});
        // A lens has blurred the edge.
        document.photo.pixels = draw({size, 3, Depth::U8}, [&](int x, int, int c) {
            return std::lerp(subject.at(c), background.at(c), std::erfc(static_cast<float>(x - 80) / 1.1F) / 2);
        });
        const Picture cutout = queue().download(Pipeline(document).cutout(queue()));
        for (int x = 70; x < 95; ++x) {
            for (int c = 0; c < 3 && cutout.value({x, 60}, 3) > 0; ++c)
                EXPECT_NEAR(cutout.value({x, 60}, c), subject.at(c), 0.02) << x << " with a feather of " << feather;
        }
    }
}

TEST(Paths, AreStoredExportedByTheCommandLineAndScaledForDrafts) {
    const Folder folder;
    Path curve = boxOf(30.3, 20.7, 130.1, 99.9);
    curve.nodes[1].out = {150, 40};
    curve.feather = 2.5;
    const Paths paths{curve, {.nodes = {{{1, 2}}}, .flipped = true, .alone = true}};
    Document document = documentOf(paths);
    document.photo = readPhoto(folder.save("photo.png", document.photo.pixels));
    Pipeline pipeline(document);
    saveOutput(queue(), document, Output::Project, folder / "a.flyaway");
    EXPECT_EQ(pathsOf(readProject(folder / "a.flyaway")), paths);
    ASSERT_EQ(run(folder, "flyaway-cli matte a.flyaway --alpha a.png").status, 0);
    const Picture alpha = alphaOf(document);
    EXPECT_LT(largestDifference(readPhoto(folder / "a.png").pixels, alpha), 0.51 / 255);

    const Miniature half{{16, 8, 144, 112}, {64, 52}};
    const Picture draft = queue().download(Draft().make(queue(), pipeline, half));
    const Picture shown = matteOf([&](int x, int y, int) { return draft.value({x, y}, 3); }, half.size);
    Path halved = boxOf(7.15, 6.35, 57.05, 45.95);
    halved.nodes[1].out = {67, 16};
    halved.feather = 1.25;
    EXPECT_LT(largestDifference(shown, alphaOf(documentOf({halved}, {}, half.size))), 1.0 / 255);
}

TEST(Paths, ThatMakeNoSenseDoNoHarm) {
    Random random(5);
    for (int round = 0; round < 40; ++round) {
        Document document = documentOf({}, matteOf(wavy));
        const auto anywhere = [&] {
            return random.chance(0.05F) ? random.uniform(-1e9, 1e9) : 40.F * static_cast<float>(random.whole(-1, 5));
        };
        for (int i = 0; i < 12; ++i)
            document.marks["paths"].push_back(
                {{anywhere(), anywhere()}, random.chance(0.6F) ? 0 : random.whole(-1, 16), random.uniform(-2, 2)});
        const Picture alpha = alphaOf(document);
        EXPECT_TRUE(std::ranges::all_of(alpha.samples<float>(), [](float value) { return value >= 0 && value <= 1; }))
            << round;
    }
}

} // namespace
} // namespace flyaway::test
