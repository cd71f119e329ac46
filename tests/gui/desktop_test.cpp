// The window as the desktop has it: real input, and the screen's own pixels. It runs on X11 and Wayland, at several
// scales.
#include <QApplication>
#include <QClipboard>
#include <QColorSpace>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QDrag>
#include <QProcess>
#include <QScreen>
#include <QSignalSpy>
#include <QStatusBar>
#include <QThread>
#include <csignal>

#include "gui/batch/batch_window.hpp"
#include "gui/panels/settings_panel.hpp"
#include "gui/text.hpp"
#include "gui/window_fixture.hpp"

namespace flyaway::test {
namespace {

using namespace gui;

constexpr Size photoSize{240, 160};
const QColor magenta(255, 0, 255);

bool soon(const std::function<bool()>& condition) {
    // After a failure, each further wait would only add its half minute.
    return QTest::qWaitFor(condition, testing::Test::HasFailure() ? 2000 : 30'000);
}

class Desktop : public Window {
protected:
    Desktop() {
        Random random(7);
        open(folder.save("noise.png", randomPicture({photoSize, 3, Depth::U8}, random)));
        noise.load(toQt(folder / "noise.png"));
        window.canvas().zoomTo(1);
        window.tools().choose("foreground").setSize(41);
    }

    /// Runs a shell command while the window goes on.
    void shell(const QString& command) {
        QProcess process;
        process.setWorkingDirectory(toQt(folder.path()));
        process.start("sh", {"-c", command});
        EXPECT_TRUE(soon([&] { return process.state() == QProcess::NotRunning; }));
        EXPECT_EQ(process.exitCode(), 0) << command.toStdString() << process.readAllStandardError().toStdString();
    }

    void input(const QString& steps) { shell("xdotool " + steps + " sleep 0.2"); }
    static QString to(QPoint place) { return QString(" mousemove %1 %2 sleep 0.2 ").arg(place.x()).arg(place.y()); }

    QImage screenshot() {
        shell("import -silent -window root -depth 8 screen.ppm");
        return QImage(toQt(folder / "screen.ppm"));
    }

    /// Waits for a picture to be on the screen, pixel for pixel, and returns its corner.
    QPoint find(const QImage& picture) {
        QImage wanted = picture.convertToFormat(QImage::Format_RGB32);
        wanted.setColorSpace({});
        QPoint found(-1, -1);
        EXPECT_TRUE(soon([&] {
            const QImage screen = screenshot();
            for (int y = 0; y < screen.height(); ++y) {
                const auto* row = reinterpret_cast<const QRgb*>(screen.constScanLine(y));
                for (int x = 0, first = static_cast<int>(wanted.pixel(0, 0)); x < screen.width(); ++x) {
                    if (static_cast<int>(row[x]) != first || screen.copy({{x, y}, wanted.size()}) != wanted) continue;
                    found = {x, y};
                    return true;
                }
            }
            return false;
        }));
        return found;
    }

    QPoint findPhoto() {
        input(to({0, 0}));
        return find(noise);
    }

    /// Of a widget that is coloured for the purpose, since Wayland does not say where windows are.
    QPoint findMarked(QWidget& widget) {
        widget.setStyleSheet("background: " + magenta.name());
        QImage patch(12, 12, QImage::Format_RGB32);
        patch.fill(magenta);
        return find(patch) + QPoint(6, 6);
    }

    const Document& document() { return window.editor().document(); }
    bool isPainted() { return window.editor().history().count() > 0; }

    const bool wayland = QGuiApplication::platformName() == "wayland";
    QImage noise;
};

TEST_F(Desktop, AtFullSizeEachPixelOfThePhotoIsOneOfTheScreenInAWindowOfAnySize) {
    findPhoto();
    for (const QSize change : {QSize(-33, -17), QSize(10, 5)}) {
        const Size before = window.canvas().view().size;
        window.resize(window.size() + change);
        ASSERT_TRUE(soon([&] { return window.canvas().view().size != before; }));
        findPhoto();
    }
}

TEST_F(Desktop, AStrokeLandsUnderThePointerAndFillsItsRing) {
    const QPoint place(101, 77);
    const QPoint pointer = findPhoto() + place;
    window.canvas().changeView([](View& view) { view.mode = ViewMode::Trimap; });
    input(to(pointer));
    // The pointer's own picture is a cross, or an arrow where no theme is installed. Neither lies on these diagonals.
    for (const QPoint way : {QPoint(-1, -1), QPoint(1, -1), QPoint(-1, 1)}) {
        EXPECT_TRUE(soon([&] {
            const QImage screen = screenshot();
            const auto light = [&](int x, int y) {
                return qGray(screen.pixel(pointer + QPoint(way.x() * x, way.y() * y)));
            };
            // A staircase, so that it cannot step over a line of one pixel.
            return std::max({light(13, 14), light(14, 14), light(14, 15), light(15, 15), light(15, 16)}) > 160 &&
                   light(19, 19) == 128;
        }));
    }
    input("click 1");
    ASSERT_TRUE(soon([&] { return isPainted(); }));
    const Rect whole = Rect::of(photoSize);
    const Rect dab = changedBounds(Document::of(document().photo).labels, document().labels, whole);
    // Qt rounds X11's positions to logical pixels.
    EXPECT_NEAR((dab.left + dab.right) / 2.0, place.x(), 1);
    EXPECT_NEAR((dab.top + dab.bottom) / 2.0, place.y(), 1);
    EXPECT_NEAR(dab.width(), 41, 1);
}

TEST_F(Desktop, TheSpaceBarPansWhileAPanelHasTheFocus) {
    const QPoint corner = findPhoto();
    window.findChild<SettingsPanel*>()->setFocus();
    input(to(corner + QPoint(50, 50)) + "keydown space sleep 0.2 mousedown 1" + to(corner + QPoint(110, 80)) +
          "mouseup 1 keyup space");
    EXPECT_EQ(findPhoto() - corner, QPoint(60, 30));
    EXPECT_FALSE(isPainted());
}

/// The press is Qt's own. Weston would move the keyboard to the canvas, but other compositors do not.
TEST_F(Desktop, AClickOnTheCanvasTakesTheKeysFromANumber) {
    auto& number = named<QDoubleSpinBox>(window, "Feather");
    number.setFocus();
    ASSERT_TRUE(soon([&] { return number.hasFocus(); }));
    drag({{50, 50}});
    QTest::keyClick(window.windowHandle(), Qt::Key_B);
    EXPECT_EQ(window.tools().current().info.id, "background");
}

TEST_F(Desktop, AClickOnTheCanvasClosesAListAndPaintsNothing) {
    const QPoint corner = findPhoto();
    input(to(findMarked(named<QComboBox>(window, "Quality"))) + "click 1");
    ASSERT_TRUE(soon([] { return QApplication::activePopupWidget() != nullptr; }));
    input(to(corner + QPoint(200, 150)) + "click 1");
    EXPECT_TRUE(soon([] { return QApplication::activePopupWidget() == nullptr; }));
    EXPECT_FALSE(isPainted());
    input("click 1");
    EXPECT_TRUE(soon([&] { return isPainted(); }));
}

TEST_F(Desktop, TheClipboardTakesACutOutToAnotherProgramAndBringsAPhotoBack) {
    open(folder / "photo.png", GuideFile{folder.save("trimap.png", greyOf(scene().labels))});
    input(to(QPoint(600, 400)) + "key ctrl+c");
    ASSERT_TRUE(soon([] { return QApplication::clipboard()->ownsClipboard(); }));
    shell(wayland ? "wl-paste -t image/png >copied.png" : "xclip -selection clipboard -t image/png -o >copied.png");
    ASSERT_EQ(run(folder, "flyaway-cli matte photo.png --trimap trimap.png --cutout cli.png").status, 0);
    EXPECT_EQ(largestDifference(readPhoto(folder / "copied.png").pixels, readPhoto(folder / "cli.png").pixels), 0);

    QProcess other;
    other.setStandardInputFile(toQt(folder / "noise.png"));
    other.startCommand(wayland ? "wl-copy --foreground -t image/png"
                               : "xclip -quiet -selection clipboard -t image/png");
    ASSERT_TRUE(soon([] { return !QApplication::clipboard()->ownsClipboard(); }));
    ASSERT_TRUE(soon([&] { return window.isActiveWindow() && QApplication::clipboard()->mimeData()->hasImage(); }));
    // wl-copy borrows the keyboard for a moment, and Qt learns of that late, so the keys may go astray.
    const auto actions = window.findChildren<QAction*>();
    const QSignalSpy asked(*std::ranges::find(actions, "&Paste a Photo", &QAction::text), &QAction::triggered);
    ASSERT_TRUE(soon([&] {
        if (asked.isEmpty()) input("key ctrl+v");
        return !asked.isEmpty();
    }));
    EXPECT_TRUE(soon([&] { return window.editor().isOpen() && document().photo.path == "pasted.png"; }));
    EXPECT_EQ(largestDifference(document().photo.pixels, readPhoto(folder / "noise.png").pixels), 0);
    other.terminate();
    other.waitForFinished();
}

/// Stands for a file manager.
class DraggedFile : public QLabel {
public:
    DraggedFile(QWidget& parent, const fs::path& file) : QLabel(&parent), url_(QUrl::fromLocalFile(toQt(file))) {}

protected:
    void mousePressEvent(QMouseEvent* /*event*/) override {
        auto* names = new QMimeData;
        names->setUrls({url_});
        auto* drag = new QDrag(this);
        drag->setMimeData(names);
        drag->exec(Qt::CopyAction);
    }

private:
    QUrl url_;
};

TEST_F(Desktop, AFileThatIsDroppedOnTheCanvasOpens) {
    const QPoint corner = findPhoto();
    DraggedFile file(*window.findChild<SettingsPanel*>(), folder.save("dropped.png", scene().photo));
    file.resize(40, 40);
    file.show();
    input(to(findMarked(file)) + "mousedown 1 sleep 0.5" + to(corner + QPoint(90, 90)) + to(corner + QPoint(50, 50)) +
          "sleep 0.5 mouseup 1");
    EXPECT_TRUE(soon([&] { return window.editor().isOpen() && document().photo.path == folder / "dropped.png"; }));
}

TEST_F(Desktop, TheWindowsFitTheScreen) {
    const QSize room = window.screen()->availableSize();
    const auto expectToFit = [&](const QWidget& shown) {
        EXPECT_LE(shown.frameSize().width(), room.width()) << shown.windowTitle().toStdString();
        EXPECT_LE(shown.frameSize().height(), room.height()) << shown.windowTitle().toStdString();
    };
    expectToFit(window);
    for (QAction* tool : window.tools().actions()) EXPECT_TRUE(window.tools().widgetForAction(tool)->isVisible());
    onDialog([&](QWidget& dialog) {
        expectToFit(dialog);
        dialog.close();
    });
    window.saver().showExportDialog();
    expectToFit(*window.showBatch());
}

TEST_F(Desktop, TheCanvasGoesOnAfterTheCompositorHasStalled) {
    const int compositor = qEnvironmentVariableIntValue("FLYAWAY_TEST_COMPOSITOR");
    if (compositor <= 0) GTEST_SKIP() << "It needs Wayland.";
    findPhoto();
    // The harm is done when the stall falls between a frame of the canvas and one of the panels.
    for (int delay = 0; delay < 30; delay += 2) {
        QSignalSpy swapped(&window.canvas(), &Canvas::frameSwapped);
        window.canvas().update();
        ASSERT_TRUE(swapped.wait(30'000)) << delay;
        QThread::msleep(delay);
        kill(compositor, SIGSTOP);
        window.statusBar()->repaint();
        QTest::qWait(250);
        kill(compositor, SIGCONT);
        QTest::qWait(100);
    }
    window.canvas().changeView([](View& view) { view.mode = ViewMode::Trimap; });
    QImage grey(photoSize.width, photoSize.height, QImage::Format_RGB32);
    grey.fill(QColor(128, 128, 128));
    find(grey);
}

} // namespace
} // namespace flyaway::test
