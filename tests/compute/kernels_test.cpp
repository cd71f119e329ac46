#include "editing/overlay.hpp"
#include "editing/painting.hpp"
#include "editing/previewer.hpp"
#include "flyaway/best_matte.hpp"
#include "flyaway/convert.hpp"
#include "flyaway/export.hpp"
#include "flyaway/fast_matte.hpp"
#include "flyaway/resize.hpp"
#include "imaging/changes.hpp"
#include "selection/path.hpp"
#include "selection/stroke_growth.hpp"
#include "selection/trimap_making.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

/// Launches the kernels on tiny pictures of awkward sizes. Its real judge is oclgrind, under which it also runs.
TEST(Kernels, StaysInBounds) {
    const Size size{35, 19};
    for (const int lanes : {1, 16}) {
        Queue& own = queue(lanes);
        const auto inside = [](int x, int y) { return Rect{10, 0, 24, 11}.contains({x, y}); };
        Document document = Document::of(
            {draw({size, 3, Depth::U8}, [&](int x, int y, int c) { return inside(x, y) == (c != 1) ? 0.8F : 0.2F; })});
        paint(document.labels, {{17, 4}, 3}, {{17, 5}, 3}, 1);
        paint(document.labels, {{2, 2}, 4}, {{2, 17}, 4}, 2);
        paint(document.labels, {{33, 0}, 3}, {{33, 19}, 3}, 2);
        document.settings = {.trimap{sourceNamed("trimap")},
                             .quality = Quality::Fast,
                             .edge{.shift = 0.5F, .feather = 0.3F},
                             .blend = BlendSpace::Linear,
                             .backdrop{.kind = BackdropKind::Lens, .blur = 1, .shadow = 0.5F, .shadowBlur = 0.5F}};
        const View view{.size = {21, 9},
                        .origin = {-3, -2},
                        .zoom = 0.6F,
                        .mode = ViewMode::Split,
                        .background = ViewBackground::Backdrop,
                        .brushRadius = 3};
        Previewer previewer;
        previewer.update(own, document, view, [&](const auto& preview, bool) {
            drawView(own, {preview, nullptr, own.upload(document.labels)}, view);
        });
        paint(document.labels, {{2, 9}, 1}, {{3, 9}, 1}, 3);
        previewer.update(own, document, view, [](const auto&, bool) {});
        Pipeline pipeline = previewer.pipeline();
        EXPECT_EQ(own.download(pipeline.finishedMatte(own)).value({17, 5}), 1);
        EXPECT_NEAR(own.download(resize(own, pipeline.foreground(own, Depth::U16), {7, 23})).value({3, 5}), 0.8, 0.1);

        const Image framed = resizeFrame(own, pipeline.cutout(own), {-40, -9, 70, 50}, {11, 5});
        EXPECT_EQ(own.download(withoutHiddenColours(own, framed, Depth::U8)).value({}, 3), 0);

        // Wide enough to be narrowed, and too low to cost much.
        const Picture strip = draw({{259, 2}, 3, Depth::U8}, [](int x, int, int) { return x < 130 ? 0.8F : 0.2F; });
        const Picture ends = drawLabels(strip.size(), [](int x, int) {
            return x < 2 ? Label::Foreground : x > 256 ? Label::Background : Label::Unknown;
        });
        for (const int levels : {0, 1}) {
            EXPECT_EQ(
                own.download(fastMatte(own, own.upload(strip), {own, own.upload(ends)}, {levels})).value({200, 1}), 0);
        }
        const Rect corner{3, 0, 18, 9};
        const Picture strokes = document.labels.crop(corner);
        const StrokeGrowth growth(own, document.photo.pixels.crop(corner));
        EXPECT_GT(growth.grow(own, growth.seedsOf(strokes))[growth.cells().patchOf[corner.width() + 9]], 0);
    }
}

TEST(Kernels, MakeATrimapFromAMaskInBounds) {
    // A band of one column keeps the trial matte to a single tile, and the labels are no multiple of the draft.
    const Size size{15, 7};
    const Picture photo = draw({size, 3, Depth::U8}, [](int x, int, int) { return x < 8 ? 0.8F : 0.2F; });
    const Picture mask = draw({size, 1, Depth::U8}, [](int x, int, int) { return x < 7 ? 1.F : x > 7 ? 0.F : 0.5F; });
    const Picture painted =
        drawLabels({37, 17}, [](int x, int y) { return x == 36 && y == 16 ? Label::Unknown : Label::Unpainted; });
    for (const int lanes : {1, 16}) {
        Queue& own = queue(lanes);
        const Picture labels =
            own.download(trimapFromMask(own, own.upload(photo), own.upload(mask), painted, 1).labels);
        const auto row = labels.row<Label>(16);
        EXPECT_EQ((std::array{row[0], row[18], row[35], row[36]}),
                  (std::array{Label::Foreground, Label::Unknown, Label::Background, Label::Unknown}));
    }
}

TEST(Kernels, RepairColoursAndStageAStickerInBounds) {
    const Size size{21, 13};
    Document document = Document::of({draw({size, 3, Depth::U8}, [](int, int, int c) { return c == 0 ? 1.F : 0.F; })});
    document.matte = draw({size}, [](int x, int y, int) {
        return x < 6 || x > 14 || y > 8 ? 0.F : x < 14 ? 1.F : 0.5F;
    });
    document.colour = draw({size, 4, Depth::U8}, [](int x, int, int) { return x > 12 ? 0.5F : 0.F; });
    document.settings = {
        .trimap{Source::Matte}, .cleanColours = false, .repair{.decontaminate = 0.5F}, .outline{1.5F, {0, 0, 255}}};
    for (const int lanes : {1, 16}) {
        const Picture sticker = queue(lanes).download(Pipeline(document).framedCutout(queue(lanes)));
        EXPECT_EQ(sticker.value({8, 4}), 1);
        EXPECT_EQ(sticker.value({5, 4}, 2), 1);
    }
}

TEST(Kernels, KeyAScreenInBounds) {
    const Size size{45, 19};
    const auto inside = [](int x, int y) { return Rect{14, 0, 26, 19}.contains({x, y}); };
    Document document = Document::of(
        {draw({size, 3, Depth::U8}, [&](int x, int y, int c) { return inside(x, y) == (c != 1) ? 0.8F : 0.2F; })});
    document.settings = {.trimap{sourceNamed("plain-backdrop")}, .castShadow = ShadowUse::Keep, .cleanColours = true};
    document.stored = true;
    for (const int lanes : {1, 16}) {
        const Picture cutout = queue(lanes).download(Pipeline(document).cutout(queue(lanes)));
        EXPECT_EQ(cutout.value({17, 9}, 3), 1);
        EXPECT_EQ(cutout.value({2, 9}, 3), 0);
    }
}

TEST(Kernels, FollowAPathAndShiftAnEdgeInBounds) {
    const Size size{19, 7};
    Document document = Document::of({draw({size, 3, Depth::U8}, [](int x, int, int) { return x < 9 ? 0.8F : 0.2F; })});
    document.settings.trimap.source = Source::Paths;
    document.settings.quality = Quality::Fast;
    setPaths(document, {{.nodes = {{{-1, -1}}, {{9, -1}}, {{9, 8}}, {{-1, 8}}}, .closed = true}});
    document.shift = draw({size, 1, Depth::U8}, [](int, int y, int) { return y < 3 ? 1.F : 0.F; });
    const View view{.size = {21, 9}, .origin = {-3, -2}, .zoom = 0.6F};
    for (const int lanes : {1, 16}) {
        Queue& own = queue(lanes);
        const Picture cutout = own.download(Pipeline(document).cutout(own));
        EXPECT_EQ(std::pair(cutout.value({11, 0}, 3), cutout.value({7, 6}, 3)), std::pair(1.F, 0.F));
        const Image lit =
            withHighlight(own, {}, own.upload(draw({{5, 3}}, [](int, int, int) { return 1.F; })), size, view);
        const Picture both = own.download(withTouchUp(own, lit, own.upload(document.shift), Document::untouched, view));
        EXPECT_GT(both.value({5, 3}, 3), own.download(lit).value({5, 3}, 3));
        EXPECT_EQ(both.value({0, 0}, 3), 0);
    }
}

TEST(Kernels, DigestJustWhatEnlargingReadsForATile) {
    const Format layers{{21, 11}, 1, Depth::U16, 2};
    const auto digestsWith = [&](Point lit) {
        const Picture marked = draw(layers, [&](int x, int y, int) { return Point{x, y} == lit ? 1.F : 0.F; });
        const Picture matte = draw({layers.size}, [](int, int, int) { return 0.F; });
        return digestsUnder(queue(), TileSet::all({42, 22}), queue().upload(matte), queue().upload(marked));
    };
    const std::vector<uint64_t> plain = digestsWith({-1, -1});
    // The last lies in the second plane.
    for (const Point lit : {Point{0, 0}, {6, 6}, {7, 8}, {9, 9}, {15, 7}, {20, 21}}) {
        const std::vector<uint64_t> found = digestsWith(lit);
        for (int tile = 0; tile < 6; ++tile) {
            const bool read =
                Rect::at({tile % 3 * 8, tile / 3 * 8}, {8, 8}).grown(1).contains(Point{lit.x, lit.y % 11});
            EXPECT_EQ(found[tile] != plain[tile], read) << lit.x << "," << lit.y << " " << tile;
        }
    }
}

TEST(Kernels, OneLaneGivesThePixelsOfTheWideOnes) {
    // The networks are slow to simulate, so they get a single tile.
    const Size size{15, 9};
    Random random(4);
    const Picture truth = draw({size}, [&](int x, int, int) {
        return std::clamp(static_cast<float>(x - 5) / 4 + random.uniform(-0.2F, 0.2F), 0.F, 1.F);
    });
    const Picture photo = draw({size, 3, Depth::U8}, [&](int x, int y, int c) {
        return std::lerp(c == 1 ? 0.7F : 0.2F, c == 0 ? 0.8F : 0.3F, truth.value({x, y})) +
               random.uniform(-0.05F, 0.05F);
    });
    const Picture labels = drawLabels(size, [](int x, int) {
        return x < 4 ? Label::Background : x > 9 ? Label::Foreground : Label::Unknown;
    });
    for (const auto& [solve, levels] : {std::pair{&fastMatte, 0}, {&bestMatte, 1}}) {
        std::array<Picture, 2> mattes;
        for (size_t i = 0; i < mattes.size(); ++i) {
            Queue& own = queue(i == 0 ? 1 : 16);
            mattes[i] = own.download(solve(own, own.upload(photo), {own, own.upload(labels)}, {levels}));
        }
        EXPECT_GT(sad(mattes[1], truth), 0);
        EXPECT_LT(largestDifference(mattes[0], mattes[1]), 1.0 / 255);
    }
}

} // namespace
} // namespace flyaway::test
