#include "flyaway/resize.hpp"
#include "gui/panels/banner.hpp"
#include "gui/widgets.hpp"
#include "gui/window_fixture.hpp"

namespace flyaway::test {
namespace {

using namespace gui;

class OwnMemory : public Window {
protected:
    OwnMemory() : Window({.ownMemory = true}) {}

    /// Draws a frame after each step but the last, which the release follows at once.
    void stroke(const std::vector<Position>& path) {
        Canvas& canvas = window.canvas();
        QTest::mousePress(&canvas, Qt::LeftButton, {}, canvas.fromPhoto(path.front()).toPoint());
        for (const Position at : std::span(path).first(path.size() - 1)) {
            QTest::mouseMove(&canvas, canvas.fromPhoto(at).toPoint());
            QEvent frame(QEvent::UpdateRequest);
            QCoreApplication::sendEvent(&canvas, &frame);
        }
        QTest::mouseRelease(&canvas, Qt::LeftButton, {}, canvas.fromPhoto(path.back()).toPoint());
    }
};

TEST_F(OwnMemory, TheEndOfEveryStrokeReachesTheScreen) {
    ASSERT_TRUE(window.engine().device().info().hasOwnMemory);
    stroke({{150, 100}, {160, 110}, {170, 170}});
    EXPECT_EQ(labelAt({170, 170}), Label::Foreground);
    EXPECT_TRUE(screenIsRight());
    press(Qt::Key_M);
    stroke({{30, 20}, {200, 100}, {300, 240}});
    EXPECT_TRUE(screenIsRight());
    press(Qt::Key_L);
    stroke({{60, 30}, {280, 40}, {270, 230}, {50, 220}});
    EXPECT_TRUE(screenIsRight());
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(screenIsRight());

    window.saver().exportFiles({{Output::Cutout, folder / "out.png"}});
    settle();
    EXPECT_EQ(largestDifference(readPhoto(folder / "out.png").pixels,
                                queue().download(Pipeline(window.editor().document()).cutout(queue()))),
              0);
}

class Sharing : public Window {
protected:
    void failAt(const char* step) {
        if (!qgetenv("OPENCL_LAYERS").contains("sharing-layer")) GTEST_SKIP() << "It needs the sharing layer.";
        ASSERT_TRUE(window.engine().device().sharesWithGl());
        qputenv("FLYAWAY_TEST_SHARING_FAILS", step);
        window.resize(window.size() - QSize(33, 17));
        drag({{150, 130}, {180, 150}});
        EXPECT_TRUE(screenIsRight());
        EXPECT_NO_THROW(named<QLabel>(window, (window.engine().device().info().name + ", copied to GL").c_str()));
        qunsetenv("FLYAWAY_TEST_SHARING_FAILS");
    }
};

TEST_F(Sharing, ThatFailsAtTheTextureGivesWayToCopying) {
    failAt("texture");
}

TEST_F(Sharing, ThatFailsAtAcquireGivesWayToCopying) {
    failAt("acquire");
}

using NextDevice = Window;

/// On a GPU that compiles nothing, then a device with small buffers, then a plain one.
TEST_F(NextDevice, TakesOverPreviewsFramesAndExports) {
    if (qgetenv("FLYAWAY_TEST_DEVICES") != "uncompiling small") GTEST_SKIP() << "It needs the devices layer.";
    const Banner& banner = *window.findChild<Banner*>();
    const Device* small = window.engine().device().next();
    EXPECT_TRUE(says(banner.text().toStdString(), {"next device", "uncompiling could not compile"}));
    EXPECT_EQ(&window.previews().device(), small);
    EXPECT_TRUE(screenIsRight());

    Queue own(*small->next());
    const auto enlarged = [&](const char* name, const Picture& picture) {
        return folder.save(name, own.download(resize(own, own.upload(picture), {1332, 1000}, {Filter::Nearest})));
    };
    open(enlarged("large.png", scene().photo), GuideFile{enlarged("trimap.png", greyOf(scene().labels))});
    EXPECT_TRUE(says(banner.text().toStdString(), {"allows 4 MB"}));
    EXPECT_EQ(&window.previews().device(), small->next());
    EXPECT_TRUE(screenIsRight());
    window.saver().exportFiles({{Output::Cutout, folder / "out.png"}});
    settle();
    EXPECT_EQ(largestDifference(readPhoto(folder / "out.png").pixels,
                                own.download(Pipeline(window.editor().document()).cutout(own))),
              0);

    open(folder / "photo.png");
    EXPECT_EQ(&window.previews().device(), small);
    EXPECT_TRUE(screenIsRight());
}

} // namespace
} // namespace flyaway::test
