#include <malloc.h>

#include <QApplication>
#include <QMessageBox>
#include <QPushButton>
#include <QScrollArea>
#include <QSlider>

#include "base/memory.hpp"
#include "compute/opencl.hpp"
#include "compute/program.hpp"
#include "gui/batch/batch_window.hpp"
#include "gui/panels/models_dialog.hpp"
#include "gui/window_fixture.hpp"

namespace flyaway::test {
namespace {

/// In megabytes, but for the count of programs.
struct Usage {
    double resident = 0;
    double allocated = 0;
    double pixels = 0;
    double programs = 0;
};

double megabytes(size_t bytes) {
    return static_cast<double>(bytes) / (1U << 20U);
}

double allocatedMegabytes() {
    return megabytes(mallinfo2().uordblks + mallinfo2().hblkhd);
}

class RandomActions : public Window {
protected:
    RandomActions() {
        // malloc_trim() leaves the free top of each thread's heap, which this has free() give back.
        mallopt(M_TRIM_THRESHOLD, 1 << 17);
        folder.save("in/a.png", scene().photo);
        for (const std::string name : {"strip/a", "strip/b", "strip/c"}) {
            folder.save(name + ".png", scene().photo);
            folder.save(name + "_trimap.png", greyOf(scene().labels));
        }
        batch = &plannedBatch(1);
        batch->hide();
        QObject::connect(&dismiss, &QTimer::timeout, [] {
            QWidget* dialog = QApplication::activeModalWidget();
            auto* box = qobject_cast<QMessageBox*>(dialog);
            // Later, since it may ask something in its turn, and a timer waits for its own slot.
            if (auto* go = dialog != nullptr ? dialog->findChild<QPushButton*>("primary") : nullptr)
                QTimer::singleShot(0, go, [go, dialog] {
                    if (dialog != QApplication::activeModalWidget()) return;
                    const bool wouldDownload = dynamic_cast<gui::ModelsDialog*>(dialog) != nullptr;
                    go->isEnabled() && !wouldDownload ? go->click() : static_cast<QDialog*>(dialog)->reject();
                });
            if (box == nullptr) return;
            EXPECT_FALSE(box->text().contains("still open")) << box->text().toStdString();
            QAbstractButton* discard = box->button(QMessageBox::Discard);
            (discard != nullptr ? discard : box->buttons().front())->click();
        });
        dismiss.start(5);
    }

    template <class List>
    auto anyOf(const List& list) {
        return list[random.whole(0, static_cast<int>(std::size(list)) - 1)];
    }

    void paint() {
        const auto anywhere = [&] {
            const View& view = window.canvas().view();
            return view.toPhoto({random.uniform(2, static_cast<float>(view.size.width - 2)),
                                 random.uniform(2, static_cast<float>(view.size.height - 2))});
        };
        drag({anywhere(), anywhere(), anywhere()}, random.chance(0.25F) ? Qt::RightButton : Qt::LeftButton);
    }

    void moveASlider() {
        QSlider* slider = anyOf(window.findChild<QScrollArea*>()->findChildren<QSlider*>());
        slider->setValue(random.whole(slider->minimum(), slider->maximum() / 2));
    }

    void closeAPhoto() {
        if (window.workspace().photos().size() > 1) press(Qt::Key_W, Qt::ControlModifier);
        settle();
    }

    void closeAnotherInMidSolve() {
        gui::MainWindow other({});
        other.ensurePolished(); // As showing it would. Qt never frees the style rules of a widget that was not.
        other.opener().open(folder / "photo.png", trimap);
        QTest::qWait(random.whole(0, 60));
    }

    void act(int count) {
        const std::vector<std::pair<int, std::function<void()>>> byWeight{
            {35, [&] { paint(); }},
            {25, [&] { press(static_cast<Qt::Key>(anyOf(std::string_view("FFBBUEGMLODHSXKPRJQ1234567[]+-")))); }},
            {10, [&] { press(Qt::Key_Z, Qt::ControlModifier); }},
            {5, [&] { press(Qt::Key_Y, Qt::ControlModifier); }},
            {10, [&] { moveASlider(); }},
            {3,
             [&] { window.findChild<QAction*>(anyOf(std::array{"trimap", "strokes", "plain-backdrop"}))->trigger(); }},
            {3,
             [&] {
                 window.saver().exportFiles(
                     {{Output::Cutout, folder / "out.png"}, {Output::Composite, folder / "out.jpg"}});
             }},
            {1, [&] { window.opener().open(folder / "photo.png"); }},
            {2, [&] { window.opener().open(folder / "photo.png", trimap); }},
            {2,
             [&] {
                 press(Qt::Key_Escape);
                 stopped = true;
             }},
            {1, [&] { fs::remove(folder / "out/a_cutout.png"); }},
            {1, [&] { batch->findChild<QPushButton*>("primary")->click(); }},
            {2, [&] { window.opener().openAll({folder / "strip"}); }},
            {6, [&] { press(random.chance(0.5F) ? Qt::Key_PageDown : Qt::Key_PageUp); }},
            {2, [&] { window.workspace().budget.setBytes(random.chance(0.5F) ? 1 : uint64_t{1} << 32U); }},
            {1, [&] { press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier); }},
            {1, [&] { press(Qt::Key_E, Qt::ControlModifier | Qt::AltModifier); }},
            {2, [&] { closeAPhoto(); }},
            {1, [&] { closeAnotherInMidSolve(); }}};
        std::vector<std::function<void()>> actions;
        for (const auto& [weight, action] : byWeight) actions.insert(actions.end(), weight, action);
        for (int i = 0; i < count; ++i) {
            anyOf(actions)();
            QTest::qWait(random.whole(0, 3));
            if (i % 10 == 9) compareWithAFreshPipeline();
        }
    }

    /// Whatever was cached, cancelled or drafted on the way here must leave no trace.
    void compareWithAFreshPipeline() {
        settle();
        if (std::exchange(stopped, false)) window.solve();
        settle();
        const FrameSources& shown = window.previews().sources();
        Queue own(window.engine().device());
        Picture fresh;
        const std::string problem =
            errorOf([&] { fresh = own.download(Pipeline(window.editor().document()).cutout(own)); });
        ASSERT_EQ(static_cast<bool>(shown.settled->cutout.source()), static_cast<bool>(fresh)) << problem;
        EXPECT_FALSE(shown.draft);
        if (!fresh) return;
        EXPECT_EQ(largestDifference(own.download(shown.settled->cutout.source()), fresh), 0);
        if (window.editor().history().index() > 0) ++editedResultsCompared;
    }

    double loadedPrograms() {
        auto& handles = window.engine().device().handles();
        const std::scoped_lock lock(handles.listsMutex);
        return static_cast<double>(handles.programs.size());
    }

    /// Chance may ask for one only late. Returns the megabytes that a typical one takes.
    double loadEveryProgram() {
        Queue own(window.engine().device());
        std::vector<double> sizes;
        for (const auto& kernel : fs::directory_iterator(SOURCE_FOLDER "/kernels")) {
            const std::string name = kernel.path().filename();
            if (!name.ends_with(".cl") || name == "expression.cl") continue;
            const double count = loadedPrograms();
            const double before = allocatedMegabytes();
            loadPrograms(own, std::array{std::string_view(name)});
            if (loadedPrograms() > count) sizes.push_back(allocatedMegabytes() - before);
        }
        std::ranges::sort(sizes);
        return sizes.at(sizes.size() / 2);
    }

    /// With no photo open, since settings carry over to the next, and without the free pages that are kept for reuse.
    Usage memoryAtRest() {
        settle();
        window.workspace().close(window.workspace().photos());
        EXPECT_TRUE(QTest::qWaitFor([&] { return !batch->isRunning(); }, 300'000));
        QTest::qWait(100); // For the workers to let go.
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        // Qt keeps style rules for the parts of each spin box and combo box that there ever was, until this.
        qApp->setStyleSheet(qApp->styleSheet());
        releaseSparePixels();
        malloc_trim(0);
        takePeakPixelBytes();
        return {residentMegabytes(), allocatedMegabytes(), megabytes(takePeakPixelBytes()), loadedPrograms()};
    }

    GuideFile trimap{folder.save("in/a_trimap.png", greyOf(scene().labels))};
    gui::BatchWindow* batch = nullptr;
    bool stopped = false;
    int editedResultsCompared = 0;
    QTimer dismiss;
    Random random{21};
};

/// FLYAWAY_ACTIONS makes the run longer.
TEST_F(RandomActions, LeaveTheWindowWhole) {
    const int actions = std::max(qEnvironmentVariableIntValue("FLYAWAY_ACTIONS"), 300);
    const double programMegabytes = actions >= 5000 ? loadEveryProgram() : 0;
    std::array<Usage, 10> memory;
    for (Usage& now : memory) {
        act(actions / static_cast<int>(memory.size()));
        now = memoryAtRest();
        open(folder / "photo.png", trimap);
        if (actions < 5000) continue;
        std::cout << now.resident << " MB resident, " << now.allocated << " allocated, " << now.pixels << " of pixels, "
                  << now.programs << " programs of " << programMegabytes << '\n'
                  << std::flush;
    }
    // The first half fills caches, which a short run never gets past.
    if (actions >= 5000) {
        // The lowest of three readings, since a worker may still hold some results.
        const auto growth = [&](double Usage::* kind) {
            const auto lowest = [&](int last) {
                return std::min({memory[last - 2].*kind, memory[last - 1].*kind, memory[last].*kind});
            };
            return lowest(9) - lowest(4);
        };
        // Each form of expression is a program too. Those cannot be loaded ahead, so they are counted.
        EXPECT_LT(growth(&Usage::programs), 4);
        EXPECT_LT(growth(&Usage::allocated) - growth(&Usage::programs) * programMegabytes, 3);
        EXPECT_LT(growth(&Usage::pixels), 3);
        EXPECT_LT(growth(&Usage::resident), 20);
    }

    EXPECT_GT(editedResultsCompared, 10);
}

} // namespace
} // namespace flyaway::test
