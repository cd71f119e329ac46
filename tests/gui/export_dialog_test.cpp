#include <QCheckBox>
#include <QComboBox>
#include <QMessageBox>

#include "gui/export/export_preview.hpp"
#include "gui/photos_fixture.hpp"
#include "gui/preferences.hpp"
#include "support/models.hpp"
#include "support/two_objects.hpp"

namespace flyaway::test {
namespace {

using namespace gui;

class Exports : public Photos {
protected:
    static void tick(QWidget& dialog, const char* output) { dialog.findChild<QCheckBox*>(output)->click(); }

    static const ExportPreview& previewIn(QWidget& dialog) {
        const ExportPreview& preview = *dialog.findChild<ExportPreview*>();
        EXPECT_TRUE(QTest::qWaitFor([&] { return preview.isUpToDate(); }, 300'000));
        return preview;
    }

    void exportWith(const std::function<void(QWidget&)>& choose, Qt::KeyboardModifiers more = {}) {
        onDialog([&](QWidget& dialog) {
            choose(dialog);
            confirm(dialog);
        });
        press(Qt::Key_E, Qt::ControlModifier | more);
        settle();
    }
};

TEST_F(Exports, ShowWhatTheFileWillHold) {
    openOnly(1);
    changeSettings([](Settings& settings) {
        settings.backdrop.colour = {200, 0, 90};
        settings.output = {.crop = Crop::Canvas, .canvas{1600, 1200}, .fill = 60};
    });
    QImage shown;
    exportWith([&](QWidget& dialog) {
        // The backdrop has been set, so that is what it starts with.
        EXPECT_EQ(previewIn(dialog).picture().pixelColor(0, 0), QColor(200, 0, 90));
        tick(dialog, "composite");
        EXPECT_EQ(previewIn(dialog).picture().pixelColor(0, 0).alpha(), 0);
        tick(dialog, "composite");
        shown = previewIn(dialog).picture();
        EXPECT_TRUE(says(previewIn(dialog).caption().toStdString(), {"1600 × 1200", "PNG"}));
    });
    const Picture written = readPhoto(folder / "in/a_composite.png").pixels;
    ASSERT_EQ(written.size(), (Size{1600, 1200}));
    ASSERT_EQ(shown.size(), QSize(800, 600));
    double difference = 0;
    for (int y = 0; y < 600; ++y) {
        for (int x = 0; x < 800; ++x) {
            const float green = (written.value({2 * x, 2 * y}, 1) + written.value({2 * x + 1, 2 * y + 1}, 1)) / 2;
            difference += std::abs(255 * green - static_cast<float>(qGreen(shown.pixel(x, y))));
        }
    }
    EXPECT_LT(difference / (800 * 600), 0.5);
}

TEST_F(Exports, AreStartedByEnterWhereverTheFocusIs) {
    openOnly(1);
    onDialog([](QWidget& dialog) {
        focus(dialog);
        auto* matte = dialog.findChild<QCheckBox*>("alpha");
        matte->setFocus();
        matte->click();
        QTest::keyClick(matte, Qt::Key_Return);
    });
    press(Qt::Key_E, Qt::ControlModifier);
    settle();
    EXPECT_TRUE(fs::exists(folder / "in/a_alpha.png"));
}

TEST_F(Exports, CarryHabitsToTheNextPhotoAndNothingOfThePicture) {
    openOnly(1);
    fs::create_directory(folder / "out");
    // Everything that has a number is changed, so that a setting which is added later is tested too.
    changeSettings([](Settings& settings) {
        for (const Setting& setting : settingsTable()) {
            if (setting.kind == Setting::Kind::Number)
                setting.set(settings, std::get<double>(setting.get(settings)) +
                                          (setting.get(settings) == Setting::Value(setting.range.high) ? -0.1 : 0.1));
        }
        settings.quality = Quality::Fast;
        settings.backdrop.colour = {200, 0, 90};
        settings.output.quality = 80;
        settings.output.crop = Crop::Canvas;
        settings.output.canvas = {400, 400};
    });
    exportWith([&](QWidget& dialog) {
        named<QComboBox>(dialog, "Format: Composite").setCurrentText("JPEG");
        EXPECT_EQ(named<QComboBox>(dialog, "Format: Cut-out").findText("JPEG"), -1);
        named<QLineEdit>(dialog, "Folder").setText(toQt(folder / "out"));
    });
    EXPECT_EQ(readPhoto(folder / "out/a_composite.jpg").pixels.size(), (Size{400, 400}));

    open(folder / "photo.png", GuideFile{folder.save("trimap.png", greyOf(scene().labels))});
    exportWith([](QWidget&) {});
    for (const char* name : {"out/photo_composite.jpg", "out/photo_cutout.png"})
        EXPECT_EQ(readPhoto(folder / name).pixels.size(), scene().photo.size());
    EXPECT_EQ(space.document().settings,
              (Settings{.trimap{.source = Source::Trimap}, .quality = Quality::Fast, .output{.quality = 80}}));

    Document project = space.document();
    project.stored = true;
    project.settings.output = {};
    EXPECT_EQ(settingsToExport(project).output, ExportSettings());
}

TEST_F(Exports, OfAllPhotosEqualTheCommandLinesAndNameWhatFailed) {
    folder.save("in/more/b.png", scene().photo);
    folder.save("in/more/b_trimap.png", greyOf(scene().labels));
    folder.save("in/unmarked.png", scene().photo.crop({0, 0, 99, 99}));
    openOnly(3);
    space.budget.setBytes(1);
    changeSettings([](Settings& settings) { settings.output.crop = Crop::Subject; });
    show(1);
    space.give({{{"feather", 2.0}}}, {&photo(0), &photo(2)}, "Copied");
    fs::create_directory(folder / "out");
    exportWith(
        [&](QWidget& dialog) {
            named<QLineEdit>(dialog, "Folder").setText(toQt(folder / "out"));
            answer(QMessageBox::Ok);
        },
        Qt::AltModifier);
    EXPECT_TRUE(says(lastMessage, {"4 of 5", "unmarked.png"}));
    for (const auto& [name, stem, flags] : {std::array{"a", "a", "--feather 2 --crop subject"},
                                            {"b", "b", ""},
                                            {"c", "c", "--feather 2"},
                                            {"b-2", "more/b", ""}}) {
        const QString command = "flyaway-cli matte in/%1.png --trimap in/%1_trimap.png --cutout %2.png %3";
        ASSERT_EQ(run(folder, command.arg(stem, name, flags).toStdString()).status, 0);
        EXPECT_EQ(contentOf(folder / "out" / (name + std::string("_cutout.png"))),
                  contentOf(folder / (name + std::string(".png"))))
            << name;
    }
    EXPECT_TRUE(std::ranges::none_of(space.photos(), &OpenPhoto::hasUnsavedWork));

    // The work behind them comes back with the folder.
    space.close(space.photos());
    answer(QMessageBox::YesToAll);
    drop({folder / "in"});
    EXPECT_EQ(space.document().settings.output.crop, Crop::Subject);
    show(2);
    EXPECT_EQ(space.document().settings.edge.feather, 2);
}

TEST_F(Exports, OfAllPhotosFindTheSubjectOfThoseWithNothingMarked) {
    SKIP_WITHOUT_MODELS();
    space.engine.models.useForThisRun(realModels);
    folder.save("in/objects.png", TwoObjects::photo());
    openOnly(1);
    exportWith([](QWidget&) {}, Qt::AltModifier);
    ASSERT_TRUE(QTest::qWaitFor([&] { return fs::exists(folder / "in/objects_cutout.png"); }, 300'000));
    const std::string command =
        "flyaway-cli matte in/objects.png --subject --cutout alone.png --models '" + realModels.string() + "'";
    ASSERT_EQ(run(folder, command).status, 0);
    EXPECT_EQ(contentOf(folder / "in/objects_cutout.png"), contentOf(folder / "alone.png"));
}

} // namespace
} // namespace flyaway::test
