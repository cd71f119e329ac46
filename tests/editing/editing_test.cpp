#include <cmath>

#include "editing/painting.hpp"
#include "editing/pixel_delta.hpp"
#include "editing/previewer.hpp"
#include "io/vips.hpp"
#include "pipeline/framing.hpp"
#include "support/staged.hpp"

namespace flyaway::test {
namespace {

TEST(Painting, ALineCoversWhatIsWithinItsRadius) {
    Random random(18);
    for (int trial = 0; trial < 60; ++trial) {
        WritablePicture canvas = makeLabels({60, 50});
        const Position a{random.uniform(-20, 80), random.uniform(-20, 70)};
        const Position b = trial % 5 == 0 ? a : Position{random.uniform(-20, 80), random.uniform(-20, 70)};
        const float radius = random.uniform(1, 12);
        const Rect bounds = paintLine(canvas, {a, radius}, {b, radius}, 255);
        const Picture plane = std::move(canvas);
        const Picture expected = draw(plane.format(), [&](int x, int y, int) {
            float nearest = INFINITY;
            for (int i = 0; i <= 200; ++i) {
                const float t = static_cast<float>(i) / 200;
                nearest = std::min(nearest, std::hypot(std::lerp(a.x, b.x, t) - static_cast<float>(x) - 0.5F,
                                                       std::lerp(a.y, b.y, t) - static_cast<float>(y) - 0.5F));
            }
            return std::abs(nearest - radius) < 0.1F ? plane.value({x, y}) : nearest < radius ? 1.F : 0.F;
        });
        EXPECT_EQ(largestDifference(plane, expected), 0);
        EXPECT_EQ(changedBounds(plane, makeLabels({60, 50}), Rect::of(plane.size())).united(bounds), bounds);
    }
}

TEST(Painting, TheThinnestLineHoldsAFillAndALassoLeavesItsInside) {
    const std::vector<Position> outline{{10, 5}, {50.3F, 12}, {31, 44.7F}, {10, 5}};
    Picture plane = makeLabels({60, 50});
    for (size_t i = 1; i < outline.size(); ++i) paint(plane, {outline[i - 1], 0.1F}, {outline[i], 0.1F}, 1);
    edit(plane, [](WritablePicture& canvas) { floodFill(canvas, {0, 0}, 2); });
    Picture lassoed = makeLabels({60, 50});
    edit(lassoed, [&](WritablePicture& canvas) { fillOutside(canvas, outline, 2); });
    EXPECT_EQ(plane.value({30, 20}), 0);
    EXPECT_EQ(largestDifference(plane, draw(plane.format(),
                                            [&](int x, int y, int) {
                                                return (plane.row<uint8_t>(y)[x] == 1 ? plane : lassoed).value({x, y});
                                            })),
              0);
}

TEST(PixelDelta, TurnsEitherPictureIntoTheOtherAndStaysSmall) {
    Random random(19);
    const Picture before = draw({{700, 500}, 1, Depth::U8}, [](int x, int, int) { return x < 300 ? 0.F : 1.F; });
    WritablePicture canvas = before.copy();
    const Rect bounds = paintLine(canvas, {{20, 30}, 40}, {{650, 450}, 40}, 3);
    const Picture after = std::move(canvas);
    EXPECT_LT(PixelDelta(before, after, bounds).bytes(), 6000);
    for (const Picture& other : {after, randomPicture(before.format(), random)}) {
        const PixelDelta delta(before, other, Rect::of(before.size()));
        EXPECT_EQ(largestDifference(delta.toggled(before), other) + largestDifference(delta.toggled(other), before), 0);
    }
}

class Views : public testing::Test {
protected:
    void update() {
        previewer.update(queue(), document, view, [&](const auto& preview, bool settled) {
            sources = settled ? FrameSources{preview} : FrameSources{sources.settled, preview};
            sources.painted = queue().upload(document.labels);
            if (!settled) drafts.push_back(frame());
        });
    }

    /// The right way up, without alpha.
    Picture frame() const {
        const Picture drawn = drawView(queue(), sources, view);
        return draw({view.size, 3, Depth::U8},
                    [&](int x, int y, int c) { return drawn.value({x, view.size.height - 1 - y}, c); });
    }

    Document document{.photo = {scene().photo}, .labels = scene().labels, .settings = {.trimap{sourceNamed("trimap")}}};
    View view{scene().photo.size()};
    Previewer previewer;
    FrameSources sources;
    std::vector<Picture> drafts;
};

TEST_F(Views, AtFullSizeShowWhatIsExported) {
    view.mode = ViewMode::Photo;
    update();
    EXPECT_EQ(largestDifference(frame(), scene().photo), 0);
    view.mode = ViewMode::Matte;
    EXPECT_LT(sad(frame(), queue().download(Pipeline(document).alpha(queue()))), 0.01);
    view.mode = ViewMode::Trimap;
    EXPECT_EQ(sad(frame(), greyOf(scene().labels)), 0);
    view.mode = ViewMode::Cutout;
    for (const auto& [background, blend] : {std::pair{ViewBackground::White, BlendSpace::Encoded},
                                            {ViewBackground::White, BlendSpace::Linear},
                                            {ViewBackground::Backdrop, BlendSpace::Linear}}) {
        view.background = background;
        document.settings.blend = blend;
        document.settings.backdrop.shadow = background == ViewBackground::Backdrop ? 0.7F : 0;
        update();
        EXPECT_LT(largestDifference(frame(), queue().download(Pipeline(document).composite(queue()))), 1.5 / 255);
    }
    view.mode = ViewMode::Overlay;
    view.overlayOpacity = 1;
    EXPECT_EQ(largestDifference(frame(), draw({view.size, 3},
                                              [](int x, int y, int c) {
                                                  return std::array{1, 3, 2}[c] == scene().labels.row<uint8_t>(y)[x]
                                                             ? 1.F
                                                             : 0.F;
                                              })),
              0);
}

TEST_F(Views, AStrokeGetsADraftFirstAndTheOrderOfStrokesDoesNotMatter) {
    view.mode = ViewMode::Matte;
    update();
    const Picture before = frame();
    for (const Position at : {Position{166, 140}, {30, 30}}) {
        paint(document.labels, {at, 6}, {at, 6}, at.x > 100 ? 2 : 1);
        update();
    }
    ASSERT_EQ(drafts.size(), 2);
    EXPECT_EQ(drafts[0].value({166, 140}), 0);
    EXPECT_EQ(largestDifference(drafts[0].crop({0, 0, 333, 100}), before.crop({0, 0, 333, 100})), 0);
    const Picture settled = frame();
    previewer = {};
    update();
    EXPECT_EQ(largestDifference(frame(), settled), 0);
}

TEST_F(Views, ALargePhotoGetsAReducedDraftThatLooksLikeTheResult) {
    const Size size{1665, 1250};
    const auto enlarged = [&](const Picture& picture, Filter filter) {
        return queue().download(resize(queue(), queue().upload(picture), size, {filter}));
    };
    document.photo.pixels = enlarged(scene().photo, Filter::Bilinear);
    document.labels = enlarged(scene().labels, Filter::Nearest);
    document.settings.quality = Quality::Fast;
    view.mode = ViewMode::Matte;
    // The whole photo, and then a part that has no corner in common with it.
    for (const auto& [zoom, origin] : {std::pair{0.2F, Position{}}, {0.5F, {400, 300}}}) {
        view.zoom = zoom;
        view.origin = origin;
        document.settings.edge = {};
        update();
        const Picture before = frame();
        document.settings.edge = {.shift = 20, .feather = 10};
        std::shared_ptr<const Preview> draft;
        previewer.update(queue(), document, view,
                         [&](const auto& preview, bool settled) { (settled ? sources.settled : draft) = preview; });
        ASSERT_TRUE(draft);
        EXPECT_NEAR(draft->cutout.source().size().width, zoom * static_cast<float>(draft->region.width()), 2);
        EXPECT_EQ(draft->region == Rect::of(size), origin == Position{});
        const Picture settled = frame();
        sources.draft = draft;
        // Lengths that were not scaled, or a region that was misplaced, would err by as much as the change itself.
        EXPECT_LT(sad(frame(), settled), 0.2 * sad(before, settled));
    }
}

TEST_F(Views, ShowTheCropAsItIsExportedAndNothingAroundIt) {
    document.settings.output = {.crop = Crop::Subject, .margin = 30, .subject{.x = 20}};
    document.settings.outline = {5, {255, 0, 255}};
    Pipeline pipeline(document);
    const Rect crop = pipeline.layout(queue()).framing.frame;
    const Picture exported = queue().download(pipeline.composite(queue()));
    view = {.size = crop.grown(2).size(),
            .origin{static_cast<float>(crop.left - 2), static_cast<float>(crop.top - 2)},
            .mode = ViewMode::Cutout};
    for (const ViewBackground background : {ViewBackground::Backdrop, ViewBackground::White}) {
        view.background = background;
        update();
        EXPECT_EQ(sources.frameIn(view), crop);
        EXPECT_LT(largestDifference(frame().crop(Rect::at({2, 2}, crop.size())), exported), 1.5 / 255);
        EXPECT_LT(frame().value({1, 10}), 0.2);
    }
}

TEST_F(Views, AChangeOfTheSceneGetsADraftThatLooksLikeTheResult) {
    const Size size{1665, 1250};
    document = redShape(size, disc({700, 600}, 400));
    document.backdrop = {scene().photo};
    view = {.size{400, 300},
            .origin{-100, -100},
            .zoom = 0.2F,
            .mode = ViewMode::Cutout,
            .background = ViewBackground::Backdrop};
    update();
    for (const BackdropKind kind : {BackdropKind::Picture, BackdropKind::Blur}) {
        const Picture before = frame();
        document.settings.backdrop = {.kind = kind, .contactShadow = 1, .picture{.x = 10, .scale = 120}};
        document.settings.output.subject = {.x = kind == BackdropKind::Blur ? -5.F : 5.F, .scale = 90};
        document.settings.outline = {30, {0, 0, 0}};
        drafts.clear();
        update();
        ASSERT_EQ(drafts.size(), 1);
        EXPECT_LT(sad(drafts[0], frame()), 0.05 * sad(before, frame()));
    }
}

TEST_F(Views, AWideGamutPhotoIsShownInItsRightColours) {
    const vips::VImage wide = toVips(scene().photo).icc_transform("p3");
    size_t size = 0;
    const auto* profile = static_cast<const char*>(wide.get_blob(VIPS_META_ICC_NAME, &size));
    document.photo = {fromVips(wide), {.profile = {profile, size}}};
    ASSERT_GT(largestDifference(document.photo.pixels, scene().photo), 0.05);
    view.mode = ViewMode::Photo;
    update();
    EXPECT_LT(sad(frame(), scene().photo), 0.1 * sad(document.photo.pixels, scene().photo));
}

} // namespace
} // namespace flyaway::test
