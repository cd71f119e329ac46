#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>

#include "gui/tools/options_bar.hpp"
#include "gui/window_fixture.hpp"
#include "selection/path.hpp"

namespace flyaway::test {
namespace {

class EdgeTools : public Window {
protected:
    void click(Position at, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton) {
        QTest::mouseClick(&window.canvas(), button, modifiers, window.canvas().fromPhoto(at).toPoint());
    }

    void openWithTrimap() { open(folder / "photo.png", GuideFile{folder.save("trimap.png", greyOf(scene().labels))}); }

    float alphaAt(Point pixel) {
        settle();
        Queue own(window.previews().device());
        return own.downloadPixel(window.previews().sources().settled->cutout.source(), pixel).value({}, 3);
    }

    Paths paths() { return pathsOf(window.editor().document()); }
    std::string lastStep() { return window.editor().history().undoText().toStdString(); }
};

TEST_F(EdgeTools, ThePenAloneSelectsAndItsPathsStayEditable) {
    press(Qt::Key_P);
    click({60, 40});
    drag({{260, 40}, {290, 70}});
    click({260, 200});
    click({60, 200});
    click({60, 40});
    ASSERT_EQ(paths().size(), 1);
    EXPECT_TRUE(paths()[0].closed);
    EXPECT_LT(lengthOf(paths()[0].nodes[1].in - Position{230, 10}), 1);
    EXPECT_EQ(std::pair(alphaAt({70, 190}), alphaAt({50, 190})), std::pair(1.F, 0.F));

    drag({{60, 120}, {30, 120}});
    EXPECT_EQ(paths()[0].nodes.size(), 5);
    EXPECT_EQ(alphaAt({50, 120}), 1);
    press(Qt::Key_Delete);
    EXPECT_EQ(alphaAt({50, 120}), 0);
    drag({{290, 70}, {290, 40}});
    EXPECT_NEAR(paths()[0].nodes[1].in.y, 40, 1);
    click({260, 40}, Qt::AltModifier);
    EXPECT_EQ(paths()[0].nodes[1].in, paths()[0].nodes[1].out);
    press(Qt::Key_X);
    EXPECT_EQ(std::pair(alphaAt({70, 190}), alphaAt({50, 190})), std::pair(0.F, 1.F));

    const Paths before = paths();
    named<QPushButton>(window, "Delete Path").click();
    EXPECT_TRUE(paths().empty());
    EXPECT_EQ(window.editor().document().settings.trimap.source, Source::Strokes);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(paths(), before);
    EXPECT_EQ(alphaAt({50, 190}), 1);
}

TEST_F(EdgeTools, AnOpenPathEndsWithEnterAndIsTakenUpAgainAtAnEnd) {
    openWithTrimap();
    press(Qt::Key_P);
    click({100, 100});
    click({104, 170}, Qt::ShiftModifier);
    press(Qt::Key_Return);
    ASSERT_EQ(paths().size(), 1);
    EXPECT_EQ(paths()[0].nodes[1].at.x, paths()[0].nodes[0].at.x);
    EXPECT_EQ(std::pair(alphaAt({98, 135}), alphaAt({102, 135})), std::pair(0.F, 1.F));
    click({100, 100});
    click({120, 70});
    press(Qt::Key_Escape);
    click({300, 30});
    press(Qt::Key_Escape);
    ASSERT_EQ(paths().size(), 1);
    EXPECT_EQ(paths()[0].nodes.size(), 3);
}

TEST_F(EdgeTools, ShiftDrawsALineAndEachBrushKeepsItsSize) {
    window.tools().choose("background").setSize(40);
    window.tools().choose("foreground").setSize(6);
    click({40, 40});
    click({240, 140}, Qt::ShiftModifier);
    EXPECT_EQ(std::pair(labelAt({140, 90}), labelAt({140, 100})), std::pair(Label::Foreground, Label::Unpainted));
    click({40, 200}, {}, Qt::RightButton);
    EXPECT_EQ(lastStep(), "Background brush");
    EXPECT_EQ(window.tools().choose("background").size(), 40);
}

TEST_F(EdgeTools, TheLassoWorksClickByClickAndWipesNoStrokes) {
    click({20, 20});
    press(Qt::Key_L);
    for (const Position corner : {Position{60, 30}, {280, 30}, {10, 100}}) click(corner);
    press(Qt::Key_Backspace);
    for (const Position corner : {Position{280, 230}, {60, 230}, {60, 30}}) click(corner);
    EXPECT_EQ((std::array{labelAt({20, 20}), labelAt({40, 100}), labelAt({270, 100})}),
              (std::array{Label::Foreground, Label::Background, Label::Unpainted}));
}

TEST_F(EdgeTools, TheOverlayShowsTouchUpsAndTheEraserTakesThemOff) {
    openWithTrimap();
    EXPECT_EQ(window.tools().current().info.id, "unknown");
    window.tools().choose("reveal").setSize(20);
    drag({{20, 20}, {20, 60}});
    click({166, 135}, {}, Qt::RightButton);
    EXPECT_EQ(lastStep(), "Hide brush");
    EXPECT_EQ(std::pair(alphaAt({20, 40}), alphaAt({166, 135})), std::pair(1.F, 0.F));
    window.tools().choose("opaque").setSize(20);
    click({20, 40});

    press(Qt::Key_2);
    EXPECT_FALSE(screenIsRight()); // The view alone has no touch-ups.
    window.tools().choose("eraser").setSize(60);
    named<QComboBox>(window, "Erase").activated(2);
    drag({{20, 20}, {20, 60}, {166, 135}});
    EXPECT_EQ(std::pair(alphaAt({20, 40}), alphaAt({166, 135})), std::pair(0.F, 1.F));
    EXPECT_EQ(labelAt({20, 40}), Label::Background);
    EXPECT_TRUE(screenIsRight());
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(alphaAt({20, 40}), 1);
}

TEST_F(EdgeTools, SnapshotsOfAStrokeHoldWhatWasPaintedByThen) {
    gui::Tool& brush = window.tools().choose("opaque");
    brush.press({{20, 20}});
    for (int i = 1; i < 12; ++i) {
        const Document earlier = window.editor().snapshot();
        const Picture expected = window.editor().shown(&Document::tone).copy();
        brush.move({{20 + 25 * static_cast<float>(i), 20}});
        EXPECT_EQ(largestDifference(window.editor().snapshot().tone, window.editor().shown(&Document::tone)), 0);
        EXPECT_EQ(largestDifference(earlier.tone, expected), 0);
    }
    press(Qt::Key_Escape);
    brush.release({});
    EXPECT_EQ(window.editor().history().count(), 0);
}

TEST_F(EdgeTools, FitASmallScreen) {
    EXPECT_LE(window.tools().sizeHint().height(), 600);
    for (const auto& tool : window.tools().all()) {
        window.tools().choose(tool->info.id);
        QCoreApplication::processEvents();
        EXPECT_LE(window.findChild<gui::OptionsBar*>()->sizeHint().width(), 1366) << tool->info.id.toStdString();
    }
}

} // namespace
} // namespace flyaway::test
