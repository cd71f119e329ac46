#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "gui/batch/batch_window.hpp"
#include "gui/batch/contact_sheet.hpp"
#include "gui/batch/loupe.hpp"
#include "gui/batch/review_window.hpp"
#include "gui/text.hpp"
#include "gui/window_fixture.hpp"

namespace flyaway::test {
namespace {

using namespace gui;

class Batches : public Window {
protected:
    Batches() {
        folder.save("in/a.png", scene().photo);
        folder.save("in/a_trimap.png", greyOf(scene().labels));
    }

    static void choose(QWidget& parent, const QString& name, const QString& item) {
        auto& list = named<QComboBox>(parent, name);
        list.setCurrentText(item);
        emit list.activated(list.currentIndex());
    }

    static void type(QWidget& parent, const QString& name, const QString& text) {
        auto& line = named<QLineEdit>(parent, name);
        line.setText(text);
        QTest::keyClick(&line, Qt::Key_Return);
    }

    static void start(BatchWindow& batch) {
        auto& button = *batch.findChild<QPushButton*>("primary");
        EXPECT_TRUE(QTest::qWaitFor([&] { return button.isEnabled(); }, 60'000));
        QTest::mouseClick(&button, Qt::LeftButton);
    }

    static bool finishes(BatchWindow& batch, int photos) {
        start(batch);
        return QTest::qWaitFor(
            [&] { return batch.model().count(BatchResult::State::Done) == photos && !batch.isRunning(); }, 300'000);
    }
};

TEST_F(Batches, TheWindowsOwnSettingsGiveWhatTheSameFlagsGive) {
    named<QDoubleSpinBox>(window, "Feather").setValue(2);
    BatchWindow& batch = plannedBatch(1);
    QTest::mouseClick(&named<QPushButton>(batch, "Take from Open Photo"), Qt::LeftButton);
    named<QDoubleSpinBox>(batch, "Drop shadow").setValue(40);
    EXPECT_TRUE(batch.findChild<QCheckBox*>("composite")->isChecked());
    choose(batch, "Format: Composite", "JPEG");
    EXPECT_EQ(named<QComboBox>(batch, "Format: Cut-out").findText("JPEG"), -1);
    choose(batch, "Crop", "Centre on a canvas");
    type(batch, "Canvas size", "wide");
    start(batch);
    EXPECT_NO_THROW(named<QLabel>(batch, "Canvas size: expected a size such as 2000x1500"));
    EXPECT_TRUE(batch.findChild<QPushButton*>("primary")->isEnabled()); // It has not begun to plan.
    type(batch, "Canvas size", "300x200");
    ASSERT_TRUE(finishes(batch, 1));

    ASSERT_EQ(run(folder,
                  "flyaway-cli batch in --trimaps in --out cli --outputs cutout,composite.jpg --feather 2 --shadow 0.4 "
                  "--canvas 300x200")
                  .status,
              0);
    EXPECT_EQ(readPhoto(folder / "out/a_composite.jpg").pixels.size(), (Size{300, 200}));
    for (const char* name : {"a_cutout.png", "a_composite.jpg"})
        EXPECT_TRUE(contentOf(folder / "out" / name) == contentOf(folder / "cli" / name)) << name;
    EXPECT_EQ(window.editor().document().settings.output, ExportSettings());
}

TEST_F(Batches, AProjectTakesWhatWasSetByHandAndKeepsTheRest) {
    const std::string matte = "flyaway-cli matte in/a.png --trimap in/a_trimap.png --feather 3 ";
    ASSERT_EQ(run(folder, matte + "--save-project in/b.flyaway").status, 0);
    ASSERT_EQ(run(folder, matte + "--shift 2 --cutout expected.png").status, 0);
    BatchWindow& batch = plannedBatch(2);
    named<QDoubleSpinBox>(batch, "Shift edge").setValue(2);
    ASSERT_TRUE(finishes(batch, 2));
    EXPECT_EQ(
        largestDifference(readPhoto(folder / "out/b_cutout.png").pixels, readPhoto(folder / "expected.png").pixels), 0);
}

TEST_F(Batches, TheLoupeShowsTheFilesOwnPixelsOnTheChosenBackgroundWhereItIsAimed) {
    ASSERT_EQ(run(folder, "flyaway-cli batch in --trimaps in --out out --size 1600x1600").status, 0);
    const Picture cutout = readPhoto(folder / "out/a_cutout.png").pixels;
    window.showReview(folder / "out");
    settle();
    auto& review = *window.findChild<ReviewWindow*>();
    auto& sheet = *review.findChild<ContactSheet*>();
    auto& loupe = *review.findChild<Loupe*>();
    const auto place = [&] { return sheet.placeOfPicture(sheet.currentIndex()); };
    ASSERT_TRUE(QTest::qWaitFor([&] { return !loupe.shownPart().isEmpty() && !place().isEmpty(); }, 60'000));
    EXPECT_GT(place().width(), 250);

    QTest::mouseClick(sheet.viewport(), Qt::LeftButton, {},
                      place().topLeft() + QPoint(place().width() / 4, place().height() / 2));
    EXPECT_NEAR(loupe.shownPart().center().x(), 0.25, 0.01);
    EXPECT_NEAR(loupe.shownPart().center().y(), 0.5, 0.01);
    for (const auto& [background, ground] : {std::pair{"Black", 0.F}, {"White", 1.F}}) {
        choose(review, "Background", background);
        const QImage shown = loupe.grab().toImage();
        const Point corner{qRound(loupe.shownPart().left() * cutout.size().width),
                           qRound(loupe.shownPart().top() * cutout.size().height)};
        float largest = 0;
        int soft = 0;
        for (int y = 0; y < shown.height(); ++y) {
            for (int x = 0; x < shown.width(); ++x) {
                const Point at{corner.x + x, corner.y + y};
                const float alpha = cutout.value(at, 3);
                soft += alpha > 0.1F && alpha < 0.9F ? 1 : 0;
                largest = std::max(
                    largest, std::abs(shown.pixelColor(x, y).greenF() - std::lerp(ground, cutout.value(at, 1), alpha)));
            }
        }
        EXPECT_GT(soft, 1000);
        EXPECT_LE(255 * largest, 1) << background; // Premultiplying and blending each round.
    }

    focus(review);
    QTest::mouseClick(sheet.viewport(), Qt::LeftButton, {}, place().center());
    QTest::mouseDClick(sheet.viewport(), Qt::LeftButton, {}, place().center());
    settle();
    EXPECT_EQ(window.editor().document().photo.path.filename(), "a.png");
    EXPECT_TRUE(QTest::qWaitFor([&] { return QApplication::activeWindow() == &window; }));
    EXPECT_EQ(review.windowHandle()->transientParent(), nullptr);
}

} // namespace
} // namespace flyaway::test
