#include <QThreadPool>

#include "base/memory.hpp"
#include "gui/window_fixture.hpp"
#include "support/staged.hpp"

namespace flyaway::test {
namespace {

class SceneTools : public Window {
protected:
    /// Red with a blue left half, of which a box in the middle is the subject, before a picture.
    SceneTools() {
        Document document = redShape({400, 200}, box(150, 50, 250, 150));
        const Picture halves =
            draw({{400, 200}, 3, Depth::U8}, [](int x, int, int c) { return c == (x < 200 ? 2 : 0) ? 1.F : 0.F; });
        document.photo = readPhoto(folder.save("halves.png", halves));
        document.backdrop = readPhoto(folder.save("backdrop.png", scene().photo));
        document.settings.backdrop.kind = BackdropKind::Picture;
        window.workspace().open(document, {});
        settle();
    }

    const Settings& settings() { return window.editor().document().settings; }

    /// Between places on the screen, slowly enough for each step's result to be shown.
    void dragSlowly(QPointF from, QPointF to, Qt::MouseButton button = Qt::LeftButton) {
        QTest::mousePress(&window.canvas(), button, {}, from.toPoint());
        for (int step = 1; step <= 4; ++step) {
            QTest::mouseMove(&window.canvas(), (from + (to - from) * step / 4).toPoint());
            settle();
        }
        QTest::mouseRelease(&window.canvas(), button, {}, to.toPoint());
    }

    QPointF onScreen(Position at) { return window.canvas().fromPhoto(at); }
};

TEST_F(SceneTools, TheSubjectFollowsADragOnACanvasThatStaysPut) {
    press(Qt::Key_V);
    settle();
    const QPointF canvas = onScreen({0, 0});
    const QPointF target = onScreen({280, 80});
    dragSlowly(onScreen({200, 100}), target);
    EXPECT_NEAR(settings().output.subject.x, 20, 0.3);
    EXPECT_NEAR(settings().output.subject.y, -10, 0.3);
    EXPECT_LT((onScreen({200, 100}) - target).manhattanLength(), 5);
    EXPECT_LT((onScreen({-80, 20}) - canvas).manhattanLength(), 5);
    EXPECT_EQ(window.editor().history().count(), 1);

    const QPointF fixed = onScreen({250, 150});
    dragSlowly(onScreen({150, 50}), onScreen({200, 100}));
    EXPECT_NEAR(settings().output.subject.scale, 50, 2);
    EXPECT_LT((onScreen({250, 150}) - fixed).manhattanLength(), 6);
    EXPECT_EQ(settings().backdrop.picture, Placement());

    for (int i = 0; i < 2; ++i) press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(settings().output.subject, Placement());
}

TEST_F(SceneTools, TheRightButtonDragsTheBackdropPicture) {
    press(Qt::Key_V);
    settle();
    dragSlowly(onScreen({200, 100}), onScreen({160, 130}), Qt::RightButton);
    EXPECT_NEAR(settings().backdrop.picture.x, -10, 0.3);
    EXPECT_NEAR(settings().backdrop.picture.y, 15, 0.3);
    EXPECT_EQ(settings().output.subject, Placement());
}

TEST_F(SceneTools, TheColourBrushPicksFromThePhotoAndChangesNoAlpha) {
    const Picture before = written(window.editor().document(), Output::Cutout);
    press(Qt::Key_C);
    drag({{20, 20}, {21, 20}});
    EXPECT_EQ(window.editor().history().count(), 0);
    drag({{230, 20}, {230, 180}});
    const Picture after = written(window.editor().document(), Output::Cutout);
    EXPECT_GT(after.value({230, 100}, 2), 0.9);
    EXPECT_EQ(after.value({245, 100}, 0), 1);
    EXPECT_TRUE(boundsWhere(after.size(), [&](Point p) { return after.value(p, 3) != before.value(p, 3); }).empty());
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(largestDifference(written(window.editor().document(), Output::Cutout), before), 0);
}

TEST_F(SceneTools, ATouchUpBrushHasItsMemoryBeforeThePointerComes) {
    QEvent leave(QEvent::Leave);
    QCoreApplication::sendEvent(&window.canvas(), &leave);
    for (const char* id : {"colour", "reveal", "opaque"}) {
        gui::Tool& brush = window.tools().choose(id);
        for (const gui::ToolField& field : brush.fields()) {
            if (field.name == "Colour") field.set(QColor(Qt::green));
        }
        settle();
        QThreadPool::globalInstance()->waitForDone();
        takePeakPixelBytes();
        const size_t before = takePeakPixelBytes();
        brush.press({.at = {160, 100}});
        EXPECT_TRUE(window.editor().isTouchingUp()) << id;
        EXPECT_LT(takePeakPixelBytes(), before + window.editor().document().size().area()) << id;
        brush.release({});
    }
}

} // namespace
} // namespace flyaway::test
