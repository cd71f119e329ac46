#include "support/staged.hpp"

namespace flyaway::test {
namespace {

Rect boundsOf(const Picture& picture, int channel) {
    return boundsWhere(picture.size(), [&](Point p) { return picture.value(p, channel) > 0.5F; });
}

/// A red square on a black picture with a green square.
Document squares() {
    Document document = redShape({200, 100}, box(80, 30, 120, 70));
    document.backdrop.pixels = draw({{400, 200}, 3, Depth::U8}, [](int x, int y, int c) {
        return c == 1 && Rect{40, 40, 80, 80}.contains({x, y}) ? 1.F : 0.F;
    });
    document.settings.backdrop = {.kind = BackdropKind::Picture, .colour{0, 0, 255}};
    return document;
}

TEST(Placing, TheSubjectMovesAndScalesInEveryOutputAndTheBackdropStays) {
    Document document = squares();
    document.settings.output.subject = {.x = 25, .y = -10, .scale = 50};
    const Rect expected{140, 30, 160, 50};
    const Picture composite = written(document, Output::Composite);
    EXPECT_EQ(composite.size(), document.size());
    EXPECT_EQ(boundsOf(composite, 0), expected);
    EXPECT_EQ(boundsOf(composite, 1), (Rect{20, 20, 40, 40}));
    EXPECT_EQ(boundsOf(written(document, Output::Alpha), 0), expected);
    EXPECT_EQ(boundsOf(written(document, Output::Cutout), 3), expected);

    document.settings.output = {.crop = Crop::Canvas, .canvas{100, 100}, .fill = 40, .subject{.x = -20, .scale = 125}};
    EXPECT_EQ(boundsOf(written(document, Output::Alpha), 0), (Rect{5, 25, 55, 75}));
}

TEST(Placing, TheBackdropPictureMovesAndScalesOverItsColour) {
    Document document = squares();
    document.settings.backdrop.picture = {.x = 10, .y = 5, .scale = 50};
    const Picture composite = written(document, Output::Composite);
    EXPECT_EQ(boundsOf(composite, 0), (Rect{80, 30, 120, 70}));
    EXPECT_EQ(boundsWhere(composite.size(), [&](Point p) { return composite.value(p, 2) < 0.5F; }),
              (Rect{70, 30, 170, 80}));

    document.settings.backdrop.picture = {.x = 50, .y = 20, .scale = 200};
    EXPECT_EQ(boundsOf(written(document, Output::Composite), 1), (Rect{40, 10, 80, 50}));
    document.settings.backdrop.picture = {.x = 300};
    EXPECT_EQ(written(document, Output::Composite).value({5, 5}, 2), 1);
}

TEST(Exr, IsSolvedOnce) {
    const Folder folder;
    Queue own(queue().device());
    const auto solvesFor = [&](BlendSpace blend) {
        int solves = 0;
        own.watchStages([&](std::string_view name, const std::function<void()>& work) {
            solves += name == "matte" ? 1 : 0;
            work();
        });
        const Settings settings{.trimap{Source::Trimap}, .blend = blend, .output{.crop = Crop::Subject}};
        saveOutput(own, {.photo = {scene().photo}, .labels = scene().labels, .settings = settings}, Output::Cutout,
                   folder / "a.exr");
        return solves;
    };
    EXPECT_EQ(solvesFor(BlendSpace::Encoded), solvesFor(BlendSpace::Linear));
}

} // namespace
} // namespace flyaway::test
