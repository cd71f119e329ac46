#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QLineEdit>
#include <QOpenGLContext>
#include <QPushButton>
#include <QSlider>

#include "batch/review.hpp"
#include "gui/batch/batch_window.hpp"
#include "gui/batch/review_window.hpp"
#include "gui/panels/status_bar.hpp"
#include "gui/text.hpp"
#include "gui/widgets.hpp"
#include "gui/window_fixture.hpp"

namespace flyaway::test {
namespace {

using namespace gui;

std::vector<Position> circle(float radius) {
    std::vector<Position> path;
    for (int i = 0; i <= 40; ++i)
        path.push_back({166 + radius * std::cos(static_cast<float>(i) / 6.3F),
                        135 + radius * std::sin(static_cast<float>(i) / 6.3F)});
    return path;
}

TEST_F(Window, APaintedTrimapIsExportedAsTheCommandLineWouldExportIt) {
    window.findChild<QAction*>("trimap")->trigger();
    drag(circle(48));
    press(Qt::Key_G);
    drag({{166, 135}});
    press(Qt::Key_B);
    drag(circle(113));
    press(Qt::Key_G);
    drag({{5, 5}});
    settle();
    onDialog([](QWidget& dialog) {
        for (const char* output : {"alpha", "trimap"}) dialog.findChild<QCheckBox*>(output)->click();
        dialog.findChild<QPushButton*>("primary")->click();
    });
    EXPECT_TRUE(window.editor().hasUnsavedWork());
    press(Qt::Key_E, Qt::ControlModifier);
    settle();
    EXPECT_FALSE(window.editor().hasUnsavedWork());
    EXPECT_LT(sad(readPhoto(folder / "photo_alpha.png").pixels, scene().alpha), 0.8);
    ASSERT_EQ(run(folder, "flyaway-cli matte photo.png --trimap photo_trimap.png --cutout cli.png").status, 0);
    EXPECT_EQ(contentOf(folder / "cli.png"), contentOf(folder / "photo_cutout.png"));
}

/// It runs once for each way onto the screen. The kernel's own buffer is what all of them have to equal.
TEST_F(Window, TheScreenShowsExactlyWhatTheKernelDrew) {
    const bool shared = qEnvironmentVariableIsSet("OPENCL_LAYERS");
    EXPECT_EQ(window.engine().device().sharesWithGl(), shared);
    EXPECT_NO_THROW(named<QLabel>(
        window, (window.engine().device().info().name + (shared ? ", shared with GL" : ", copied to GL")).c_str()));
    EXPECT_EQ(window.canvas().context()->nativeInterface<QNativeInterface::QEGLContext>() != nullptr,
              qgetenv("QT_XCB_GL_INTEGRATION") == "xcb_egl");
    open(folder / "photo.png", GuideFile{folder.save("trimap.png", greyOf(scene().labels))});
    for (const Qt::Key mode : {Qt::Key_2, Qt::Key_6}) {
        press(mode);
        window.resize(window.size() - QSize(33, 17));
        EXPECT_TRUE(screenIsRight());
    }
}

TEST_F(Window, ShortcutsUndoAndNavigation) {
    const auto& status = *window.findChild<StatusBar*>();
    EXPECT_TRUE(says(status.message().toStdString(), {"foreground brush"}));
    drag({{150, 130}, {180, 150}});
    press(Qt::Key_X);
    drag({{20, 20}, {20, 200}});
    drag({{300, 20}}, Qt::RightButton);
    EXPECT_EQ((std::array{labelAt({165, 140}), labelAt({20, 99}), labelAt({300, 20})}),
              (std::array{Label::Foreground, Label::Background, Label::Foreground}));
    for (int i = 0; i < 2; ++i) press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(labelAt({20, 99}), Label::Unpainted);
    press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ((std::array{labelAt({20, 99}), labelAt({300, 20})}), (std::array{Label::Background, Label::Unpainted}));
    settle();
    EXPECT_TRUE(window.previews().sources().settled->cutout.source());

    Canvas& canvas = window.canvas();
    const float size = window.tools().current().size();
    press(Qt::Key_BracketRight);
    EXPECT_GT(window.tools().current().size(), size);
    const QPointF spot = canvas.fromPhoto({100, 80});
    QWheelEvent wheel(spot, canvas.mapToGlobal(spot), {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
    const float zoom = canvas.view().zoom;
    QApplication::sendEvent(&canvas, &wheel);
    EXPECT_FLOAT_EQ(canvas.view().zoom, 2 * zoom);
    EXPECT_LT((canvas.fromPhoto({100, 80}) - spot).manhattanLength(), 0.1);
    QTest::keyPress(&canvas, Qt::Key_Space);
    QTest::mousePress(&canvas, Qt::LeftButton, {}, {200, 200});
    QTest::mouseRelease(&canvas, Qt::LeftButton, {}, {230, 190});
    QTest::keyRelease(&canvas, Qt::Key_Space);
    EXPECT_LT((canvas.fromPhoto({100, 80}) - spot - QPointF(30, -10)).manhattanLength(), 0.1);
    EXPECT_EQ(window.editor().history().index(), 2);
    press(Qt::Key_1, Qt::ControlModifier);
    EXPECT_EQ(canvas.view().zoom, 1);
    press(Qt::Key_0, Qt::ControlModifier);
    EXPECT_EQ(canvas.view().zoom, zoom);
}

TEST_F(Window, AnEditAfterAStopStartsAtOnce) {
    std::promise<void> release;
    window.engine().solver().submit([held = release.get_future().share()](Queue&) { held.wait(); });
    window.solve();
    window.workspace().cancel();
    release.set_value();
    settle();
    window.solve();
    EXPECT_TRUE(window.previews().isSolving());
}

TEST_F(Window, StrokesAddUpAndLeaveEarlierSnapshotsAlone) {
    Picture snapshot;
    for (int i = 0; i < 6; ++i) {
        drag({{static_cast<float>(30 + 50 * i), 60}}, i % 2 == 0 ? Qt::LeftButton : Qt::RightButton);
        settle();
        if (i == 2) snapshot = window.editor().document().labels;
    }
    for (int i = 0; i < 6; ++i) {
        const Label painted = i % 2 == 0 ? Label::Foreground : Label::Background;
        EXPECT_EQ(labelAt({30 + 50 * i, 60}), painted);
        EXPECT_EQ(snapshot.row<Label>(60)[30 + 50 * i], i <= 2 ? painted : Label::Unpainted);
    }
}

TEST_F(Window, ABoxAloneGivesACutOutAndATabletsPressureSetsTheSize) {
    press(Qt::Key_M);
    drag({{60, 30}, {200, 100}, {275, 240}});
    press(Qt::Key_C, Qt::ControlModifier);
    settle();
    const Photo copied = decodePhoto(
        std::make_shared<std::string>(QApplication::clipboard()->mimeData()->data("image/png").toStdString()), "");
    EXPECT_LT(sad(draw(scene().alpha.format(), [&](int x, int y, int) { return copied.pixels.value({x, y}, 3); }),
                  scene().alpha),
              1);

    press(Qt::Key_E);
    window.tools().choose("eraser").setSize(30);
    for (const auto& [y, pressure] : {std::pair{50.F, 0.1}, {150.F, 1.0}}) {
        for (const auto type : {QEvent::TabletPress, QEvent::TabletRelease}) {
            const QPointF at = window.canvas().fromPhoto({25, y});
            QTabletEvent pen(type, QPointingDevice::primaryPointingDevice(), at, at, pressure, 0, 0, 0, 0, 0, {},
                             Qt::LeftButton, type == QEvent::TabletPress ? Qt::LeftButton : Qt::NoButton);
            QApplication::sendEvent(&window.canvas(), &pen);
        }
    }
    EXPECT_EQ((std::array{labelAt({25, 50}), labelAt({35, 50}), labelAt({35, 150})}),
              (std::array{Label::Unpainted, Label::Background, Label::Unpainted}));
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_TRUE(QTest::qWaitFor([&] { return window.editor().document().photo.pixels.format().hasAlpha(); }, 60'000));
}

TEST_F(Window, BadFilesAndClosingLoseNothing) {
    drag({{150, 130}});
    const Document before = window.editor().document();
    answer(QMessageBox::Ok);
    window.opener().import({folder.save("narrow.png", greyOf(scene().labels).crop({0, 0, 200, 250}))});
    settle();
    EXPECT_TRUE(says(lastMessage, {"narrow.png", "200x250"}));
    answer(QMessageBox::Ok);
    window.saver().exportFiles({{Output::Trimap, folder / "photo.png"}});
    settle();
    EXPECT_TRUE(says(lastMessage, {"may not replace"}));
    answer(QMessageBox::Cancel);
    EXPECT_FALSE(window.close());
    EXPECT_TRUE(says(lastMessage, {"photo.png", "not been saved"}));
    EXPECT_EQ(window.editor().document().labels, before.labels);

    window.saver().exportFiles({{Output::Project, folder / "kept.flyaway"}});
    settle();
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(toQt(folder.write("broken.jpg", "\xff\xd8 broken")))});
    QDropEvent drop({50, 50}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    answer(QMessageBox::Ok);
    QApplication::sendEvent(&window.canvas(), &drop);
    EXPECT_TRUE(QTest::qWaitFor([&] { return lastMessage.contains("broken.jpg"); }, 60'000));
    EXPECT_EQ(window.editor().document().labels, before.labels);
    EXPECT_TRUE(window.close());
}

TEST_F(Window, ASliderIsOneUndoStepAndEveryControlHasAName) {
    open(folder / "photo.png", GuideFile{folder.save("trimap.png", greyOf(scene().labels))});
    for (int i = 0; i < 20; ++i) QTest::keyClick(&named<QSlider>(window, "Feather"), Qt::Key_PageUp);
    EXPECT_GT(window.editor().document().settings.edge.feather, 1);
    EXPECT_EQ(window.canvas().view().mode, ViewMode::Cutout);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(window.editor().document().settings.edge, EdgeSettings());
    for (const QWidget* control : window.findChildren<QWidget*>()) {
        if (control->inherits("QSlider") || control->inherits("QAbstractSpinBox") || control->inherits("QComboBox")) {
            EXPECT_FALSE(control->accessibleName().isEmpty()) << control->metaObject()->className();
        }
    }
    EXPECT_LE(window.minimumSizeHint().width(), 1366);
    EXPECT_LE(window.minimumSizeHint().height(), 700);
}

TEST_F(Window, WorkComesBackAfterAKill) {
    window.hide();
    const Finished killed = run(folder, R"(
        flyaway photo.png & program=$!
        id=$(timeout 120 xdotool search --sync --onlyvisible --name '^photo.png - ')
        sleep 1; xdotool mousemove --window "$id" 520 380 mousedown 1 mousemove --window "$id" 560 400 mouseup 1
        sleep 5; kill -9 $program; wait $program)");
    ASSERT_EQ(killed.status, 137) << killed.err;
    window.show();
    answer(QMessageBox::Yes);
    window.opener().offerRecovery();
    settle();
    EXPECT_TRUE(says(lastMessage, {"photo.png", "Restore"}));
    EXPECT_GT(std::ranges::count(window.editor().document().labels.samples<Label>(), Label::Foreground), 50);
    EXPECT_TRUE(window.editor().hasUnsavedWork());
}

TEST_F(Window, ABatchPausesCancelsAndGoesOn) {
    constexpr int photos = 40;
    for (int i = 0; i < photos; ++i) {
        folder.save("in/" + std::to_string(i) + ".png", scene().photo);
        folder.save("in/" + std::to_string(i) + "_trimap.png", greyOf(scene().labels));
    }
    BatchWindow& batch = plannedBatch(photos);
    const auto click = [&](const char* name) { QTest::mouseClick(&named<QPushButton>(batch, name), Qt::LeftButton); };
    const auto count = [&](BatchResult::State state) { return batch.model().count(state); };
    click("Start");
    ASSERT_TRUE(QTest::qWaitFor([&] { return batch.isRunning(); }, 60'000));
    click("Pause");
    QTest::qWait(1000);
    const int whenPaused = count(BatchResult::State::Done);
    QTest::qWait(500);
    EXPECT_EQ(count(BatchResult::State::Done), whenPaused);
    click("Pause");
    ASSERT_TRUE(QTest::qWaitFor([&] { return count(BatchResult::State::Done) > whenPaused; }, 300'000));
    click("Cancel");
    ASSERT_TRUE(QTest::qWaitFor([&] { return !batch.isRunning(); }, 60'000));
    const int whenCancelled = count(BatchResult::State::Done);
    ASSERT_LT(whenCancelled, photos);
    click("Retry the Rest");
    EXPECT_TRUE(QTest::qWaitFor(
        [&] {
            return count(BatchResult::State::Done) == photos - whenCancelled &&
                   count(BatchResult::State::UpToDate) == whenCancelled;
        },
        300'000));
}

TEST_F(Window, APresetChangesOnlyWhatItNames) {
    named<QCheckBox>(window, "Invert").click();
    Settings expected = window.editor().document().settings;
    expected.edge.feather = 2;
    const fs::path preset = folder.write("preset.json", R"({"feather": 2})");
    onDialog([&](QWidget& dialog) {
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(toQt(preset));
        static_cast<QDialog&>(dialog).accept();
    });
    for (QAction* action : window.findChildren<QAction*>()) {
        if (action->text() == "Load a Preset…") action->trigger();
    }
    settle();
    EXPECT_TRUE(expected.edge.invert);
    EXPECT_EQ(window.editor().document().settings, expected);
}

TEST_F(Window, ABatchReplacesAnotherShootsResultOnlyWhenTold) {
    for (const std::string shoot : {"first", "in"}) folder.save(shoot + "/a_trimap.png", greyOf(scene().labels));
    folder.save("first/a.jpg", scene().photo);
    folder.save("in/a.png", scene().photo);
    ASSERT_EQ(run(folder, "flyaway-cli batch first --trimaps first --out out --quality fast").status, 0);
    const std::string first = contentOf(folder / "out/a_cutout.png");
    BatchWindow& batch = plannedBatch(1);
    auto& replace = named<QPushButton>(batch, "Replace…");
    EXPECT_FALSE(replace.isVisible());
    QTest::mouseClick(&named<QPushButton>(batch, "Start"), Qt::LeftButton);
    ASSERT_TRUE(QTest::qWaitFor([&] { return replace.isVisible(); }, 60'000));
    answer(QMessageBox::Cancel);
    QTest::mouseClick(&replace, Qt::LeftButton);
    EXPECT_TRUE(replace.isVisible() && contentOf(folder / "out/a_cutout.png") == first);
    answer(QMessageBox::Yes);
    QTest::mouseClick(&replace, Qt::LeftButton);
    ASSERT_TRUE(QTest::qWaitFor([&] { return batch.model().count(BatchResult::State::Done) == 1; }, 300'000));
    EXPECT_FALSE(contentOf(folder / "out/a_cutout.png") == first);
}

TEST_F(Window, ABatchIsPlannedRunReviewedAndMended) {
    for (const std::string name : {"a", "b", "c"}) folder.save("in/" + name + ".png", scene().photo);
    for (const std::string name : {"a", "b"}) folder.save("in/" + name + "_trimap.png", greyOf(scene().labels));
    BatchWindow& batch = plannedBatch(3);
    const auto runUntil = [&](BatchResult::State state, int count) {
        QTest::mouseClick(batch.findChild<QPushButton*>("primary"), Qt::LeftButton);
        EXPECT_TRUE(
            QTest::qWaitFor([&] { return batch.model().count(state) == count && !batch.isRunning(); }, 300'000));
    };
    runUntil(BatchResult::State::Done, 2);
    EXPECT_EQ(batch.model().count(BatchResult::State::Failed), 1);
    folder.save("in/c_trimap.png", greyOf(scene().labels));
    runUntil(BatchResult::State::UpToDate, 2);

    QTest::mouseClick(&named<QPushButton>(batch, "Review…"), Qt::LeftButton);
    settle();
    auto& review = *window.findChild<ReviewWindow*>();
    focus(review);
    for (const Qt::Key key : {Qt::Key_A, Qt::Key_R, Qt::Key_Return}) QTest::keyClick(review.windowHandle(), key);
    EXPECT_EQ(readVerdicts(Journal(folder / "out")), (Verdicts{{"a.png", true}, {"b.png", false}}));
    settle();
    review.hide();
    named<QCheckBox>(window, "Invert").click();
    press(Qt::Key_S, Qt::ControlModifier);
    settle();
    EXPECT_EQ(readPhoto(folder / "out/c_cutout.png").pixels.value({}, 3), 1);
}

} // namespace
} // namespace flyaway::test
