#include "gui/window_fixture.hpp"

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <fstream>

#include "gui/application.hpp"
#include "gui/batch/batch_window.hpp"
#include "gui/platform.hpp"
#include "gui/preferences.hpp"
#include "gui/text.hpp"
#include "gui/theme.hpp"

namespace flyaway::test {
namespace {

DeviceOptions freshStart(DeviceOptions options) {
    QSettings().clear();
    fs::remove_all(gui::dataFolder());
    options.glProperties = gui::glShareProperties();
    return options;
}

} // namespace

Window::Window(DeviceOptions options) : window(freshStart(std::move(options))) {
    window.show();
    window.activateWindow();
    EXPECT_TRUE(QTest::qWaitFor([&] { return window.isActiveWindow(); }, 60'000));
    open(folder.save("photo.png", scene().photo));
}

void Window::open(const fs::path& photo, const std::optional<GuideFile>& guide) {
    window.opener().open(photo, guide);
    settle();
    EXPECT_TRUE(QTest::qWaitForWindowExposed(&window.canvas()));
    QTest::qWait(20);
}

void Window::settle() {
    EXPECT_TRUE(
        QTest::qWaitFor([&] { return !window.previews().isSolving() && !window.engine().tasks().isBusy(); }, 300'000));
}

void Window::drag(const std::vector<Position>& path, Qt::MouseButton button) {
    gui::Canvas& canvas = window.canvas();
    QTest::mousePress(&canvas, button, {}, canvas.fromPhoto(path.front()).toPoint());
    for (const Position at : path) QTest::mouseMove(&canvas, canvas.fromPhoto(at).toPoint());
    QTest::mouseRelease(&canvas, button, {}, canvas.fromPhoto(path.back()).toPoint());
}

void Window::focus(QWidget& target) {
    // Qt calls a window active when its parent is, which is not enough for its shortcuts.
    const auto focused = [&] {
        const QWindow* current = QGuiApplication::focusWindow();
        return current != nullptr && (current == target.windowHandle() ||
                                      target.windowHandle()->isAncestorOf(current, QWindow::ExcludeTransients));
    };
    for (int attempt = 0; attempt < 200 && !focused(); ++attempt) {
        target.activateWindow();
        QTest::qWait(50);
    }
    EXPECT_TRUE(focused());
}

void Window::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    focus(window);
    QTest::keyClick(window.windowHandle(), key, modifiers);
}

void Window::onDialog(const std::function<void(QWidget&)>& handle) {
    auto* timer = new QTimer(&window);
    QObject::connect(timer, &QTimer::timeout, [timer, handle] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (dialog == nullptr) return;
        timer->stop();
        handle(*dialog);
    });
    timer->start(10);
}

void Window::answer(int standardButton) {
    onDialog([this, standardButton](QWidget& dialog) {
        auto& box = dynamic_cast<QMessageBox&>(dialog);
        lastMessage = box.text().toStdString();
        box.button(static_cast<QMessageBox::StandardButton>(standardButton))->click();
    });
}

gui::BatchWindow& Window::plannedBatch(int photos) {
    gui::BatchWindow& batch = *window.showBatch();
    named<QComboBox>(batch, "Start from").setCurrentText("Trimaps");
    QTest::keyClicks(&named<QLineEdit>(batch, "Photos"), gui::toQt(folder / "in"));
    QTest::keyClicks(&named<QLineEdit>(batch, "Output folder"), gui::toQt(folder / "out"));
    EXPECT_TRUE(QTest::qWaitFor([&] { return batch.model().rowCount() == photos; }, 60'000));
    return batch;
}

Label Window::labelAt(Point pixel) {
    return window.editor().document().labels.row<Label>(pixel.y)[pixel.x];
}

bool Window::screenIsRight() {
    settle();
    QEvent leave(QEvent::Leave);
    QCoreApplication::sendEvent(&window.canvas(), &leave);
    QTest::qWait(300);
    const QImage screen = window.screen()
                              ->grabWindow(window.canvas().winId())
                              .toImage()
                              .convertToFormat(QImage::Format_RGBA8888)
                              .mirrored();
    Queue own(window.previews().device());
    FrameSources sources = window.previews().sources();
    sources.painted = own.upload(window.editor().document().labels);
    const Picture drawn = drawView(own, sources, window.canvas().view());
    return std::ranges::equal(std::span(screen.constBits(), screen.sizeInBytes()), drawn.samples<uint8_t>());
}

double residentMegabytes() {
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages / 256;
}

} // namespace flyaway::test

int main(int argc, char** argv) {
    using namespace flyaway;
    testing::InitGoogleTest(&argc, argv);
    const test::Folder home;
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) qputenv(name, home.path().c_str());
    // The tests of selecting name the models themselves, and all others are of a window that has none.
    qputenv("FLYAWAY_MODELS", (home / "no models").c_str());
    prepareDrivers();
    gui::prepareOpenGl();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs); // Tests cannot reach into a desktop's.
    const gui::Application application(argc, argv);
    QApplication::setOrganizationName("flyaway");
    gui::applyTheme();
    return RUN_ALL_TESTS();
}
