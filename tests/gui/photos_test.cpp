#include <QCheckBox>
#include <QMessageBox>

#include "base/memory.hpp"
#include "flyaway/project.hpp"
#include "flyaway/resize.hpp"
#include "gui/photos/filmstrip.hpp"
#include "gui/photos_fixture.hpp"
#include "gui/platform.hpp"
#include "gui/preferences.hpp"
#include "gui/preparing_notice.hpp"
#include "pipeline/document_parts.hpp"

namespace flyaway::test {
namespace {

using namespace gui;

void expectSame(const Document& a, const Document& b) {
    EXPECT_EQ(a.settings, b.settings);
    EXPECT_EQ(a.marks, b.marks);
    EXPECT_EQ(a.photo.path, b.photo.path);
    const auto same = [](const Picture& p, const Picture& q) { return p ? largestDifference(p, q) == 0 : !q; };
    EXPECT_TRUE(same(a.photo.pixels, b.photo.pixels) && same(a.backdrop.pixels, b.backdrop.pixels));
    for (const DocumentPart& part : documentParts())
        EXPECT_TRUE(part.plane == nullptr || same(a.*part.plane, b.*part.plane)) << part.name;
}

TEST_F(Photos, OfADroppedFolderArePairedInOrderAndOnlyOneIsRead) {
    auto& strip = *window.findChild<Filmstrip*>();
    EXPECT_FALSE(strip.isVisible());
    savePair("shot10", 1);
    savePair("shot9", 2);
    folder.save("in/shot9_cutout.png", scene().photo);
    folder.save("in/more/shot9.jpg", scene().photo);
    folder.save("in/more/shot9_mask.png", greyOf(scene().labels, 1));
    folder.write("in/shot11.jpg", "\xff\xd8 broken");
    folder.save("in/shot12.png", scene().photo);
    drop({folder / "in"});
    ASSERT_EQ(names(), "photo.png shot9.jpg shot9.png shot10.png shot11.jpg shot12.png");
    EXPECT_TRUE(strip.isVisible());
    EXPECT_EQ(space.document().settings.trimap.source, Source::Mask);
    EXPECT_TRUE(QTest::qWaitFor([&] { return !photo(5).thumbnail.isNull(); }, 120'000));
    for (int i = 2; i < 6; ++i) EXPECT_FALSE(photo(i).isAwake());

    press(Qt::Key_PageDown);
    settle();
    EXPECT_EQ(window.windowTitle(), "shot9.png[*] - Flyaway");
    EXPECT_EQ(space.document().settings.trimap.source, Source::Trimap);
    for (int i = 0; i < 2; ++i) press(Qt::Key_Right, Qt::ControlModifier);
    settle();
    EXPECT_FALSE(space.editor().isOpen());
    EXPECT_TRUE(named<QLabel>(window, photo(4).problem).isVisible());
    EXPECT_TRUE(says(photo(4).problem.toStdString(), {"shot11.jpg", "damaged"}));
    press(Qt::Key_PageDown);
    settle();
    EXPECT_EQ(space.document().settings.trimap.source, Source::Strokes);

    QTest::mouseClick(strip.viewport(), Qt::LeftButton, {}, strip.visualRect(strip.model()->index(0, 0)).center());
    EXPECT_EQ(&space.photo(), &photo(0));
    drop({folder / "in"});
    EXPECT_EQ(space.photos().size(), 6);
    press(Qt::Key_W, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_FALSE(strip.isVisible() || space.editor().isOpen());

    drop({folder / "in/shot10.png", folder / "in/shot12.png"});
    ASSERT_EQ(names(), "shot10.png shot12.png");
    EXPECT_EQ(space.document().settings.trimap.source, Source::Trimap);
}

TEST_F(Photos, EachHaveTheirOwnHistoryAndView) {
    openOnly(2);
    press(Qt::Key_B);
    drag({{166, 135}});
    window.canvas().zoomTo(5);
    const View left = window.canvas().view();
    show(1);
    const float fitted = window.canvas().view().zoom;
    EXPECT_LT(fitted, 4);
    EXPECT_FALSE(window.isWindowModified());
    press(Qt::Key_Z, Qt::ControlModifier);
    show(0);
    EXPECT_TRUE(window.isWindowModified());
    EXPECT_EQ(window.canvas().view().zoom, 5);
    EXPECT_NEAR(window.canvas().view().origin.x, left.origin.x, 0.01);
    EXPECT_NEAR(window.canvas().view().origin.y, left.origin.y, 0.01);
    EXPECT_EQ(labelAt({166, 135}), Label::Background);
    EXPECT_TRUE(screenIsRight());
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(labelAt({166, 135}), Label::Foreground);
    show(1);
    EXPECT_EQ(window.canvas().view().zoom, fitted);
}

TEST_F(Photos, KeepEveryStepOnTheShelfWhenTheirFilesChangeOrVanish) {
    openOnly(2);
    std::vector<Document> steps{space.document()};
    const auto note = [&] {
        settle();
        steps.push_back(space.document());
    };
    press(Qt::Key_B);
    drag({{166, 135}});
    note();
    for (const float grey : {1.F, 0.F}) {
        const Picture mask = greyOf(scene().labels, grey).crop(Rect::of(space.document().size()));
        window.opener().import({folder.save("mask.png", mask), Source::Mask});
        note();
    }
    for (const int side : {40, 50}) {
        const Photo backdrop = readPhoto(folder.save("backdrop.png", scene().photo.crop({0, 0, side, side})));
        space.give({{{"backdrop", std::string("picture")}}, backdrop}, {&space.photo()}, "Backdrop");
        note();
    }
    space.editor().history().undo();
    show(1);
    space.budget.setBytes(1);
    settle();
    EXPECT_EQ(photo(0).editor.holdings().pixels().bytes(), 0);
    EXPECT_FALSE(photo(0).previews.sources().settled);
    folder.save("in/a.png", scene().photo.crop({0, 0, 30, 30}));
    for (const fs::path& gone :
         {folder / "in/a_trimap.png", folder / "mask.png", folder / "backdrop.png", dataFolder()})
        fs::remove_all(gone);

    show(0);
    EXPECT_TRUE(photo(0).hasUnsavedWork());
    EXPECT_FALSE(photo(1).isAwake() || photo(1).shelf());
    QUndoStack& history = space.editor().history();
    ASSERT_EQ(history.count(), 5);
    EXPECT_EQ(history.index(), 4);
    for (const int index : {4, 5, 3, 2, 1, 0, 5}) {
        history.setIndex(index);
        expectSame(space.document(), steps.at(index));
    }
}

TEST_F(Photos, StayInMemoryIfTheShelfCannotBeWritten) {
    openOnly(2);
    press(Qt::Key_F);
    drag({{20, 20}});
    folder.write(dataFolder() / "shelf", "a file where the folder belongs");
    space.budget.setBytes(1);
    show(1);
    show(0);
    EXPECT_EQ(labelAt({20, 20}), Label::Foreground);
}

TEST_F(Photos, StayWithinTheBudgetWhereTheyWouldPassIt) {
    if (queue().device().info().hasOwnMemory)
        GTEST_SKIP() << "It counts the host's memory, and the caches are on the device.";
    constexpr int count = 14;
    constexpr uint64_t budget = 330 << 20U;
    const auto enlarged = [&](const char* name, const Picture& picture) {
        return folder.save(name,
                           queue().download(resize(queue(), queue().upload(picture), {1332, 1000}, {Filter::Nearest})));
    };
    const fs::path large = enlarged("large.png", scene().photo);
    const fs::path matte = enlarged("matte.png", greyOf(scene().labels));
    fs::create_directory(folder / "in");
    for (int i = 0; i < count; ++i) {
        fs::copy(large, folder / "in" / (std::to_string(i) + ".png"));
        fs::copy(matte, folder / "in" / (std::to_string(i) + "_trimap.png"));
    }
    rememberHabits({.quality = Quality::Fast});
    space.close(space.photos());
    drop({folder / "in"});
    const auto peakOfARound = [&](uint64_t bytes) {
        space.budget.setBytes(bytes);
        takePeakPixelBytes();
        for (int i = 0; i < count; ++i) {
            show(i);
            changeSettings([](Settings& settings) { settings.edge.contrast += 1; });
        }
        return takePeakPixelBytes();
    };
    EXPECT_LT(peakOfARound(budget), budget);
    EXPECT_GT(peakOfARound(100 * budget), budget);
}

TEST_F(Photos, GiveTheirMemoryBackWhenTheLastIsClosed) {
    constexpr size_t megabytes = 300;
    std::ranges::fill_n(allocatePixels(megabytes << 20U).get(), megabytes << 20U, std::byte{1});
    const double before = residentMegabytes();
    space.close(space.photos());
    EXPECT_TRUE(QTest::qWaitFor([&] { return residentMegabytes() < before - 0.8 * megabytes; }, 30'000));
}

TEST_F(Photos, TakeCopiedSettingsAsOneStepAwakeShelvedOrUnread) {
    openOnly(5);
    space.budget.setBytes(1);
    changeSettings([](Settings& settings) { settings.edge.shift = 3; });
    show(1);
    space.budget.setBytes(uint64_t{1} << 40U);
    show(2);
    ASSERT_TRUE(photo(0).shelf() && photo(1).isAwake() && !photo(3).isAwake());
    changeSettings([](Settings& settings) {
        settings.edge.feather = 2;
        settings.output.crop = Crop::Canvas;
        settings.trimap.source = Source::Strokes;
    });
    auto& strip = *window.findChild<Filmstrip*>();
    for (const int row : {0, 1, 3})
        QTest::mouseClick(strip.viewport(), Qt::LeftButton, Qt::ControlModifier,
                          strip.visualRect(strip.model()->index(row, 0)).center());
    onDialog([](QWidget& dialog) {
        dialog.findChild<QCheckBox*>("framing")->click();
        confirm(dialog);
    });
    press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_FALSE(photo(4).hasUnsavedWork());
    for (const int i : {0, 1, 3}) {
        EXPECT_TRUE(photo(i).hasUnsavedWork());
        show(i);
        Settings expected{.trimap{.source = Source::Trimap}, .edge{.feather = 2}};
        EXPECT_EQ(space.document().settings, expected) << i;
        press(Qt::Key_Z, Qt::ControlModifier);
        expected.edge = {.shift = i == 0 ? 3.F : 0};
        EXPECT_EQ(space.document().settings, expected) << i;
        EXPECT_EQ(photo(i).hasUnsavedWork(), i == 0);
    }
}

TEST_F(Photos, AreAllAskedAboutAndSavedOnQuitting) {
    openOnly(4);
    space.budget.setBytes(1);
    press(Qt::Key_F);
    drag({{20, 20}});
    space.give({{{"feather", 2.0}}}, {&photo(2)}, "Copied");
    show(1);
    answer(QMessageBox::Cancel);
    EXPECT_FALSE(window.close());
    EXPECT_TRUE(says(lastMessage, {"a.png, c.png has not been saved"}));
    press(Qt::Key_W, Qt::ControlModifier);
    settle();
    answer(QMessageBox::Cancel);
    press(Qt::Key_W, Qt::ControlModifier);
    EXPECT_EQ(names(), "a.png c.png d.png");

    const fs::path other = folder.write("kept/a.flyaway", "another project");
    onDialog([&](QWidget& box) {
        onDialog([&](QWidget& dialog) { chooseInFileDialog(dialog, folder / "kept"); });
        dynamic_cast<QMessageBox&>(box).button(QMessageBox::Save)->click();
    });
    EXPECT_TRUE(window.close());
    EXPECT_EQ(contentOf(other), "another project");
    EXPECT_EQ(readProject(folder / "kept/a-2.flyaway").labels.row<Label>(20)[20], Label::Foreground);
    EXPECT_EQ(readProject(folder / "kept/c.flyaway").settings.edge.feather, 2);
    EXPECT_EQ(window.windowTitle(), "c.flyaway[*] - Flyaway");
    EXPECT_TRUE(RecoveryCopy::findLeftovers().empty());
}

TEST_F(Photos, AreAllOfferedBackAfterACrashWithThoseOfTheRelease) {
    openOnly(4);
    space.budget.setBytes(1);
    press(Qt::Key_F);
    drag({{20, 20}});
    show(1);
    drag({{30, 30}});
    const Photo backdrop = readPhoto(folder / "photo.png");
    space.give({{{"feather", 2.0}, {"backdrop", std::string("picture")}}, backdrop}, {&photo(0), &photo(2)}, "Copied");
    std::vector<Document> before;
    Notices untold;
    for (const int i : {0, 1, 2}) before.push_back(photo(i).reader()(queue(), untold));

    // A crash leaves the folder as it is at that moment, with no locks held.
    const fs::path recovery = dataFolder() / "recovery";
    QTest::qWait(1500);
    window.engine().keeper().submit([](Queue&) {}).done.wait();
    QTest::qWait(1500); // One that was under way is followed by the latest.
    window.engine().keeper().submit([](Queue&) {}).done.wait();
    fs::copy(recovery, folder / "left", fs::copy_options::recursive);
    space.close(space.photos());
    fs::copy(folder / "left", recovery, fs::copy_options::recursive);
    const fs::path released = SOURCE_FOLDER "/tests/data/version1.flyaway";
    folder.write(recovery / "released/lock", "");
    folder.write(recovery / "released/name", (folder / "released.png").string());
    folder.write(recovery / "released/photo", *peekProject(released).photo);
    fs::copy(released, recovery / "released/edits.flyaway");
    before.push_back(readProject(released));
    before.back().photo.path = folder / "released.png";
    for (const char* gone : {"in/a.png", "in/b.png", "photo.png"}) fs::remove(folder / gone);

    answer(QMessageBox::Yes);
    window.opener().offerRecovery();
    ASSERT_EQ(names(), "a.png b.png c.png released.png");
    for (int i = 0; i < 4; ++i) {
        show(i);
        expectSame(space.document(), before.at(i));
        EXPECT_TRUE(photo(i).hasUnsavedWork());
    }
}

TEST_F(Photos, FromABatchJoinTheStripOnceHoweverOftenTheyAreMended) {
    savePair("a", 1);
    ASSERT_EQ(run(folder, "flyaway-cli batch in --trimaps in --out out --quality fast").status, 0);
    const auto mend = [&] {
        const auto journal = std::make_shared<Journal>(folder / "out");
        window.opener().openFromBatch(journal, journal->latest().at(0));
        settle();
        EXPECT_EQ(names(), "photo.png a.png");
    };
    mend();
    changeSettings([](Settings& settings) { settings.edge.invert = true; });
    show(0);
    mend();
    EXPECT_TRUE(window.isWindowModified());
    press(Qt::Key_S, Qt::ControlModifier);
    settle();
    mend();
    EXPECT_TRUE(space.document().settings.edge.invert);
}

TEST_F(Photos, SayThatTheyArePreparingUntilTheFirstMatte) {
    const QPointer notice = new PreparingNotice(space, window.canvas());
    std::promise<void> release;
    window.engine().solver().submit([held = release.get_future().share()](Queue&) { held.wait(); });
    window.solve();
    EXPECT_TRUE(QTest::qWaitFor([&] { return notice->isExposed(); }, 60'000));
    EXPECT_TRUE(QRect({}, window.canvas().size()).contains(notice->geometry()));
    release.set_value();
    settle();
    ASSERT_TRUE(notice);
    EXPECT_FALSE(notice->isVisible());
    openOnly(1);
    EXPECT_TRUE(QTest::qWaitFor([&] { return !notice; }, 60'000));
}

TEST(DesktopDialogs, GoThroughThePortalOnlyWhereOneWouldAnswer) {
    const Folder share;
    std::map<const char*, QByteArray> usual;
    for (const char* name :
         {"XDG_DATA_DIRS", "XDG_CURRENT_DESKTOP", "DBUS_SESSION_BUS_ADDRESS", "QT_QPA_PLATFORMTHEME"})
        usual[name] = qgetenv(name);
    qputenv("XDG_DATA_DIRS", share.path().c_str());
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    const auto themeOn = [](const char* desktop) {
        qunsetenv("QT_QPA_PLATFORMTHEME");
        qputenv("XDG_CURRENT_DESKTOP", desktop);
        preferDesktopDialogs();
        return qgetenv("QT_QPA_PLATFORMTHEME").toStdString();
    };
    const std::string start = "[portal]\nInterfaces=org.freedesktop.impl.portal.Screenshot;";
    share.write("xdg-desktop-portal/portals/wlr.portal", start + "\nUseIn=sway;\n");
    share.write("xdg-desktop-portal/portals/kde.portal",
                start + "org.freedesktop.impl.portal.FileChooser\nUseIn=KDE\n");
    EXPECT_EQ(themeOn("KDE"), "");
    share.write("dbus-1/services/org.freedesktop.portal.Desktop.service", "");
    EXPECT_EQ(themeOn("ubuntu:KDE"), "xdgdesktopportal");
    EXPECT_EQ(themeOn("sway"), "");
    EXPECT_EQ(themeOn(""), "");
    for (const auto& [name, value] : usual) value.isNull() ? qunsetenv(name) : qputenv(name, value);
}

} // namespace
} // namespace flyaway::test
