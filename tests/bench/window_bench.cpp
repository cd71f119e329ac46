// The window's latencies, on the photo and trimap in the folder FLYAWAY_SCENE or on the project FLYAWAY_PROJECT.
#include <QSlider>
#include <iomanip>
#include <iostream>

#include "base/stopwatch.hpp"
#include "editing/painting.hpp"
#include "editing/pixel_delta.hpp"
#include "flyaway/project.hpp"
#include "gui/canvas/canvas_layers.hpp"
#include "gui/tools/brush.hpp"
#include "gui/window_fixture.hpp"
#include "selection/path.hpp"

namespace flyaway::test {
namespace {

class Latency : public Window {
protected:
    Latency() {
        if (const fs::path drawn = qgetenv("FLYAWAY_SCENE").toStdString(); !drawn.empty())
            open(drawn / "sample.jpg", GuideFile{drawn / "sample_trimap.png"});
        QTest::qWait(300);
        window.resize(window.size() + QSize(1920, 1080) - window.canvas().size());
        QTest::qWait(300);
    }

    /// In milliseconds: the median and the 95th percentile.
    static void report(const char* name, std::vector<double> seconds) {
        std::ranges::sort(seconds);
        std::cout << "figure " << name << ": median " << 1000 * seconds[seconds.size() / 2] << " ms, 95th percentile "
                  << 1000 * seconds[seconds.size() * 95 / 100] << " ms\n";
    }

    /// The view kernel's finished image, as the canvas makes it, without GL.
    void drawFrame(const Image& overlay = {}) {
        FrameSources sources = window.previews().sources();
        sources.painted = frames.upload(window.editor().shown(&Document::labels));
        sources.overlay = overlay;
        drawView(frames, sources, window.canvas().view());
    }

    /// From an action to the first view image that shows its result.
    double untilShown(const std::function<void()>& action) {
        settle();
        const Stopwatch watch;
        QEventLoop loop;
        QObject::connect(&window.workspace(), &gui::Workspace::previewsChanged, &loop, &QEventLoop::quit);
        action();
        EXPECT_TRUE(window.previews().isSolving());
        if (window.previews().isSolving()) loop.exec();
        drawFrame();
        return watch.seconds();
    }

    Position somewhere() {
        const auto [width, height] = window.editor().document().size();
        const float angle = random.angle();
        const float radius = static_cast<float>(height) * random.uniform(0.25F, 0.3F);
        return {static_cast<float>(width) / 2 + radius * std::cos(angle),
                static_cast<float>(height) * 0.56F + radius * std::sin(angle)};
    }

    void keepSolving() {
        QCoreApplication::sendPostedEvents(&window.engine());
        if (window.previews().isSolving()) return;
        Document again = window.editor().document();
        // Equal labels could be answered from what was solved before.
        linear = !linear;
        again.settings.blend = linear ? BlendSpace::Linear : BlendSpace::Encoded;
        window.previews().request(again, window.canvas().view());
    }

    Queue frames{window.engine().device()};
    Random random{1};
    bool linear = false;
};

TEST_F(Latency, OfFramesWhileASolveRuns) {
    gui::Canvas& canvas = window.canvas();
    ASSERT_EQ(canvas.view().size, (Size{1920, 1080}));
    gui::Tool* brush = &window.tools().choose("foreground");
    std::array<std::vector<double>, 3> seconds;
    Position at = somewhere();
    for (int i = 0; i < 900; ++i) {
        keepSolving();
        if (i == 300) canvas.changeView([](View& view) { view.mode = ViewMode::Cutout; });
        const Stopwatch watch;
        at = {at.x + random.uniform(-20, 20) / canvas.view().zoom, at.y + random.uniform(-20, 20) / canvas.view().zoom};
        if (i < 300 && i % 50 == 0) brush->press({at = somewhere()});
        if (i < 300) brush->move({at});
        if (i >= 300 && i < 600) canvas.zoomTo(random.logUniform(0.1F, 4));
        if (i < 600) {
            drawFrame();
        } else {
            QEvent update(QEvent::UpdateRequest);
            QCoreApplication::sendEvent(&canvas, &update);
        }
        seconds.at(i / 300).push_back(watch.seconds());
        if (i < 300 && i % 50 == 49) brush->release({});
        std::this_thread::sleep_for(std::chrono::milliseconds(4));
    }
    report("brush to view image", seconds[0]);
    report("pan and zoom to view image", seconds[1]);
    report("whole frame, with GL's presenting", seconds[2]);
}

TEST_F(Latency, OfStrokesAndSliders) {
    press(Qt::Key_5);
    for (const char* source : {"trimap", "strokes"}) {
        window.findChild<QAction*>(source)->trigger();
        gui::Tool* brush = &window.tools().choose("background");
        std::vector<double> seconds;
        std::vector<double> settled;
        for (int i = 0; i < 9; ++i) {
            settle();
            brush->press({somewhere()});
            const Stopwatch watch;
            seconds.push_back(untilShown([&] { brush->release({}); }));
            settle();
            settled.push_back(watch.seconds());
        }
        report((std::string("end of stroke to the settled view, from ") + source).c_str(), settled);
        report((std::string("end of stroke to first matte, from ") + source).c_str(), seconds);
    }
    for (const char* key : {"feather", "shift", "contrast"}) {
        auto* slider = window.findChild<QWidget*>(key)->findChild<QSlider*>();
        const int rest = slider->value();
        std::vector<double> seconds;
        for (int i = 1; i <= 7; ++i) seconds.push_back(untilShown([&] { slider->setValue(rest + 25 * i + 50); }));
        slider->setValue(rest);
        report((std::string(key) + " slider to view image").c_str(), seconds);
    }
}

TEST_F(Latency, OfColourAndPlacing) {
    Document staged = window.editor().document();
    staged.backdrop = staged.photo;
    staged.settings.backdrop = {.kind = BackdropKind::Picture, .contactShadow = 0.6F};
    staged.settings.output.crop = Crop::Canvas;
    window.editor().change(staged, {});
    for (const char* id : {"move", "colour"}) {
        gui::Tool& tool = window.tools().choose(id);
        settle();
        const auto pointer = [&](Position at) {
            return gui::Pointer{.at = at, .frame = window.previews().sources().frameIn(window.canvas().view())};
        };
        // The brush's first click picks its colour.
        tool.press(pointer(somewhere()));
        tool.release({});
        tool.hover(pointer(somewhere()));
        QTest::qWait(500);
        std::vector<double> first;
        std::vector<double> frame;
        for (int i = 0; i < 9; ++i) {
            Position at = somewhere();
            const auto step = [&] { tool.move(pointer(at = {at.x + random.uniform(-20, 20), at.y + 10})); };
            first.push_back(untilShown([&] {
                tool.press(pointer(at));
                step();
                if (!window.previews().isSolving()) QCoreApplication::processEvents();
            }));
            for (int j = 0; j < 30; ++j) {
                const Stopwatch watch;
                step();
                QCoreApplication::sendPostedEvents(&window.engine());
                drawFrame();
                frame.push_back(watch.seconds());
                QTest::qWait(4);
            }
            tool.release({});
        }
        report((std::string(id) + " tool to first result").c_str(), first);
        report((std::string(id) + " tool to view image").c_str(), frame);
        // The moves have taken the subject out of sight.
        window.editor().change(staged, {});
    }
    for (const char* key : {"contact-shadow", "outline", "decontaminate"}) {
        auto* slider = window.findChild<QWidget*>(key)->findChild<QSlider*>();
        std::vector<double> seconds;
        for (int i = 1; i <= 7; ++i)
            seconds.push_back(untilShown([&] { slider->setValue(slider->maximum() * i / 16); }));
        slider->setValue(0);
        report((std::string(key) + " slider to view image").c_str(), seconds);
    }
}

/// Frames have the tool's drawing, and are timed while the last result is still being worked out.
TEST_F(Latency, OfTheEdgeTools) {
    gui::Canvas& canvas = window.canvas();
    gui::CanvasLayers layers;
    const auto frameAfter = [&](const gui::Tool& tool, bool whole, const std::function<void()>& action) {
        const Stopwatch watch;
        action();
        // All events would draw a frame of their own.
        QCoreApplication::sendPostedEvents(&window.engine());
        if (whole) {
            QEvent update(QEvent::UpdateRequest);
            QCoreApplication::sendEvent(&canvas, &update);
        } else {
            drawFrame(layers.overlay(frames, window.editor(), tool.drawing(), canvas.view()));
        }
        const double seconds = watch.seconds();
        std::this_thread::sleep_for(std::chrono::milliseconds(8));
        return seconds;
    };
    const auto measure = [&](const char* id, const std::string& name, const std::function<gui::Pointer()>& start) {
        gui::Tool& tool = window.tools().choose(id);
        tool.hover(start());
        QTest::qWait(500);
        std::array<std::vector<double>, 2> frameSeconds;
        std::vector<double> resultSeconds;
        for (int stroke = 0; stroke < 8; ++stroke) {
            const bool whole = stroke >= 4;
            gui::Pointer pointer = start();
            frameSeconds.at(stroke / 4).push_back(frameAfter(tool, whole, [&] { tool.press(pointer); }));
            for (int i = 0; i < 30; ++i) {
                pointer.at = pointer.at + Position{random.uniform(-6, 6), random.uniform(-6, 6)} * (1 / pointer.zoom);
                frameSeconds.at(stroke / 4).push_back(frameAfter(tool, whole, [&] { tool.move(pointer); }));
            }
            resultSeconds.push_back(untilShown([&] { tool.release(pointer); }));
        }
        report((name + " to view image").c_str(), frameSeconds[0]);
        report((name + ", whole frame").c_str(), frameSeconds[1]);
        report((name + ", release to view image").c_str(), resultSeconds);
    };
    const auto anywhere = [&] { return gui::Pointer{.at = somewhere(), .zoom = canvas.view().zoom}; };
    for (const char* id : {"reveal", "smooth", "contract"}) {
        measure(id, id, anywhere);
        window.editor().history().setIndex(0);
    }

    Path around{.closed = true};
    const auto [width, height] = window.editor().document().size();
    for (int i = 0; i < 40; ++i) {
        const Position way = Position{std::cos(static_cast<float>(i) / 6.4F), std::sin(static_cast<float>(i) / 6.4F)} *
                             (0.28F * static_cast<float>(height));
        const Position at = Position{0.5F * static_cast<float>(width), 0.56F * static_cast<float>(height)} + way;
        around.nodes.push_back({at, at - rightOf(way) * 0.052F, at + rightOf(way) * 0.052F});
    }
    for (const Source source : {Source::Trimap, Source::Paths}) {
        Document changed = window.editor().document();
        setPaths(changed, {around});
        changed.settings.trimap.source = source;
        if (source == Source::Paths) changed.labels = makeLabels(changed.size());
        window.editor().change(changed, {});
        measure("pen", source == Source::Paths ? "pen alone" : "pen on a matte", [&] {
            return gui::Pointer{.at = pathsOf(window.editor().document())[0].nodes[random.whole(0, 39)].at,
                                .zoom = canvas.view().zoom};
        });
    }
}

/// From the photo alone, or from its finished matte if the project has one, to all that the project holds.
TEST_F(Latency, OfAProject) {
    const Document project = readProject(qgetenv("FLYAWAY_PROJECT").toStdString());
    Document plain = Document::of(project.photo);
    if (project.matte) {
        plain.matte = project.matte;
        plain.settings.trimap.source = sourceNamed("matte");
    }
    const Stopwatch opening;
    window.workspace().open(plain, {});
    window.canvas().changeView([&](View& view) {
        view.mode = ViewMode::Cutout;
        if (project.settings.backdrop != BackdropSettings()) view.background = ViewBackground::Backdrop;
    });
    settle();
    double first = opening.seconds();
    double settled = first;
    if (!project.matte || project.settings != plain.settings) {
        const Stopwatch watch;
        first = untilShown([&] { window.editor().change(project, {}); });
        settle();
        settled = watch.seconds();
    }
    std::cout << std::fixed << std::setprecision(3) << "figure " << first << " s first, " << settled << " s settled\n";
    EXPECT_TRUE(window.previews().sources().settled->cutout.source());
}

/// Short strokes of each brush in turn, across the subject's outline, with all of the photo in view.
TEST_F(Latency, OfCorrectingAProject) {
    const Document project = readProject(qgetenv("FLYAWAY_PROJECT").toStdString());
    const Picture matte = frames.download(Pipeline(project).matte(frames));
    window.workspace().open(project, {});
    press(Qt::Key_5);
    std::vector<double> first;
    std::vector<double> settled;
    while (settled.size() < 15) {
        Point at;
        do {
            at = {random.whole(0, matte.size().width - 1), random.whole(0, matte.size().height - 1)};
        } while (std::abs(matte.value(at) - 0.5F) > 0.3F);
        gui::Tool& brush =
            window.tools().choose(std::array{"foreground", "background", "unknown"}.at(settled.size() % 3));
        const float side = static_cast<float>(matte.size().longSide()) / 150;
        dynamic_cast<gui::Brush&>(brush).setSize(side);
        settle();
        brush.press({{static_cast<float>(at.x), static_cast<float>(at.y)}});
        brush.move({{static_cast<float>(at.x) + 1.5F * side, static_cast<float>(at.y) + side}});
        const auto& stroke = window.editor().beginStroke(&Document::labels);
        if (changedBounds(stroke.before, stroke.shown, stroke.uncopied).empty()) {
            brush.release({});
            continue;
        }
        const Stopwatch watch;
        first.push_back(untilShown([&] { brush.release({}); }));
        while (window.previews().isSolving()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        drawFrame();
        settled.push_back(watch.seconds());
    }
    report("first result", first);
    report("settled", settled);
}

/// FLYAWAY_PHOTOS is a folder of 100,000 photos with their trimaps.
TEST_F(Window, WhileItPlansABatch) {
    fs::create_directory_symlink(qgetenv("FLYAWAY_PHOTOS").toStdString(), folder / "in");
    window.showBatch();
    double longest = 0;
    Stopwatch sinceTick;
    QTimer ticks;
    QObject::connect(&ticks, &QTimer::timeout,
                     [&] { longest = std::max(longest, std::exchange(sinceTick, {}).seconds()); });
    ticks.start(1);
    plannedBatch(100'000);
    QTest::qWait(300);
    std::cout << "figure longest pause of the window while it plans: " << 1000 * longest << " ms\n";
}

TEST_F(Latency, AndMemoryOfUndo) {
    const std::array marking{"foreground", "background", "unknown"};
    size_t bytes = 0;
    for (int i = 0; i < 200; ++i) {
        gui::Tool& tool = window.tools().choose(i % 10 == 0 ? "opaque" : marking.at(i % 3));
        tool.press({somewhere()});
        tool.move({somewhere()});
        const auto& stroke = window.editor().beginStroke(i % 10 == 0 ? &Document::tone : &Document::labels);
        bytes += PixelDelta(stroke.before, stroke.shown, stroke.uncopied).bytes();
        window.editor().cancelStroke();
    }
    std::cout << "figure undo of 200 long strokes, a tenth of them touch-ups: " << (bytes >> 20U) << " MB\n";
    EXPECT_GT(bytes, 0);
}

} // namespace
} // namespace flyaway::test
