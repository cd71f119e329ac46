#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QMenu>
#include <QScrollBar>
#include <QSlider>
#include <QStyle>
#include <QToolButton>

#include "flyaway/settings_table.hpp"
#include "gui/panels/navigator.hpp"
#include "gui/panels/setting_sections.hpp"
#include "gui/panels/settings_panel.hpp"
#include "gui/window_fixture.hpp"

namespace flyaway::test {
namespace {

using namespace gui;

class Panels : public Window {
protected:
    Panels() { open(folder / "photo.png", GuideFile{folder.save("trimap.png", greyOf(scene().labels))}); }

    const Settings& settings() { return window.editor().document().settings; }
    void type(const QString& field, const QString& text) {
        auto& number = named<QDoubleSpinBox>(panel, field);
        number.selectAll();
        QTest::keyClicks(&number, text);
        QTest::keyClick(&number, Qt::Key_Return);
    }

    SettingsPanel& panel = *window.findChild<SettingsPanel*>();
};

TEST(SettingSections, ABatchsHoldEachSettingOfTheTableOnce) {
    const SettingSections sections(SettingSections::For::Batch);
    for (const Setting& setting : settingsTable())
        EXPECT_EQ(sections.findChildren<QWidget*>(setting.key.c_str()).size(), setting.key == "source" ? 0 : 1)
            << setting.key;
}

TEST_F(Panels, SlidersShowUnitsAndADoubleClickOrTheSectionsButtonResetsThem) {
    type("Feather", "2.5");
    type("White point", "80");
    type("Contrast", "3");
    EXPECT_EQ(settings().edge, (EdgeSettings{.feather = 2.5F, .contrast = 3, .whitePoint = 0.8F}));
    for (const auto& [field, text] : {std::pair{"Feather", "2.5 px"},
                                      {"White point", "80%"},
                                      {"Contrast", "3.00×"},
                                      {"Sticker outline", "0.0 px"},
                                      {"Scale subject", "100.0%"}})
        EXPECT_EQ(named<QDoubleSpinBox>(panel, field).text().toStdString(), text);

    QTest::mouseDClick(&named<QSlider>(panel, "White point"), Qt::LeftButton);
    EXPECT_EQ(settings().edge, (EdgeSettings{.feather = 2.5F, .contrast = 3}));
    type("Drop shadow", "50");
    auto& reset = named<QToolButton>(panel, "Reset Edge");
    QTest::mouseClick(&reset, Qt::LeftButton);
    EXPECT_EQ(settings().edge, EdgeSettings());
    EXPECT_EQ(settings().backdrop.shadow, 0.5F);
    EXPECT_FALSE(reset.isVisible());
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(settings().edge, (EdgeSettings{.feather = 2.5F, .contrast = 3}));
}

TEST_F(Panels, TheWheelLeavesValuesAlone) {
    const Settings before = settings();
    for (QWidget* control : panel.widget()->findChildren<QWidget*>()) {
        QWheelEvent wheel({5, 5}, {}, {}, {0, control->accessibleName() == "Quality" ? 120 : -120}, {}, {},
                          Qt::NoScrollPhase, false);
        if (!control->accessibleName().isEmpty()) QCoreApplication::sendEvent(control, &wheel);
    }
    EXPECT_EQ(settings(), before);
}

TEST_F(Panels, ShowOnlyWhatAppliesAndFitASmallScreen) {
    window.resize(1366, 740);
    QTest::qWait(100);
    EXPECT_EQ(window.size(), QSize(1366, 740));
    EXPECT_EQ(panel.verticalScrollBar()->maximum(), 0);
    for (const char* key : {"shadow-blur", "strength", "expression", "blend"})
        EXPECT_FALSE(panel.findChild<QWidget*>(key)->isVisible()) << key;
    type("Drop shadow", "50");
    QTest::mouseClick(&named<QToolButton>(panel, "Advanced"), Qt::LeftButton);
    for (const char* key : {"shadow-blur", "expression", "blend"})
        EXPECT_TRUE(panel.findChild<QWidget*>(key)->isVisible()) << key;
    const QMenu menu;
    EXPECT_FALSE(menu.style()->styleHint(QStyle::SH_EtchDisabledText, nullptr, &menu));
}

TEST_F(Panels, DespillShowsOnlyWhereThereIsAScreen) {
    for (const bool green : {false, true, false}) {
        Document document = Document::of({draw({{160, 120}, 3, Depth::U8}, [&](int x, int y, int c) {
            if (Rect{50, 30, 110, 90}.contains({x, y})) return c == 0 ? 0.7F : 0.3F;
            return green && c != 1 ? 0.2F : 0.8F;
        })});
        document.settings.trimap.source = sourceNamed("plain-backdrop");
        window.workspace().open(document, {});
        settle();
        EXPECT_EQ(panel.findChild<QWidget*>("despill")->isVisible(), green);
    }
}

TEST_F(Panels, AMaskCanBeInvertedOnlyOnceThereIsOne) {
    const auto actions = window.findChildren<QAction*>();
    const QAction* invert = *std::ranges::find(actions, "&Invert the Imported Mask", &QAction::text);
    EXPECT_FALSE(invert->isEnabled());
    const Picture mask =
        draw({scene().photo.size(), 1, Depth::U8}, [](int x, int, int) { return x > 150 ? 1.F : 0.F; });
    window.opener().import({folder.save("mask.png", mask), sourceNamed("mask")});
    settle();
    EXPECT_TRUE(invert->isEnabled());
    window.editor().history().undo();
    EXPECT_FALSE(invert->isEnabled());
}

TEST_F(Panels, TheNavigatorShowsThePhotoAndMovesTheView) {
    auto& map = named<QWidget>(*window.findChild<Navigator*>(), "Map of the photo");
    EXPECT_FALSE(map.isVisible());
    window.canvas().zoomTo(16);
    ASSERT_TRUE(QTest::qWaitFor([&] { return map.isVisible(); }));
    QTest::qWait(50);
    // The scene is as high as the map, less its margins.
    const Size photo = scene().photo.size();
    const float scale = static_cast<float>(map.height() - 8) / static_cast<float>(photo.height);
    const QPoint spot = map.rect().center() + QPoint(-60, -45);
    QTest::mouseClick(&map, Qt::LeftButton, {}, spot);
    const View& view = window.canvas().view();
    const Position middle =
        view.toPhoto({static_cast<float>(view.size.width) / 2, static_cast<float>(view.size.height) / 2});
    EXPECT_NEAR(middle.x, static_cast<float>(photo.width) / 2 - 60 / scale, 2 / scale);
    EXPECT_NEAR(middle.y, static_cast<float>(photo.height) / 2 - 45 / scale, 2 / scale);
    const QColor shown = map.grab().toImage().pixelColor(spot);
    const Point pixel{static_cast<int>(middle.x), static_cast<int>(middle.y)};
    EXPECT_NEAR(shown.redF(), scene().photo.value(pixel, 0), 0.06);
    EXPECT_NEAR(shown.blueF(), scene().photo.value(pixel, 2), 0.06);
    QTest::mouseClick(&named<QToolButton>(window, "Fit"), Qt::LeftButton);
    EXPECT_FALSE(map.isVisible());
}

} // namespace
} // namespace flyaway::test
