#include <sys/resource.h>

#include <QMessageBox>

#include "base/platform.hpp"
#include "flyaway/project.hpp"
#include "gui/document/exported_work.hpp"
#include "gui/panels/banner.hpp"
#include "gui/preferences.hpp"
#include "gui/window_fixture.hpp"

namespace flyaway::test {
namespace {

using namespace gui;

/// While it lives, no file of this process can grow past a few bytes.
class FullDisk {
public:
    FullDisk() {
        platform::surviveFileSizeLimits();
        getrlimit(RLIMIT_FSIZE, &usual_);
        const rlimit full{100, usual_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &full);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &usual_); }

private:
    rlimit usual_{};
};

class Work : public Window {
protected:
    void paintBothSides() {
        drag({{150, 130}, {180, 150}});
        drag({{20, 20}, {20, 200}}, Qt::RightButton);
        settle();
    }

    void exportCutout() {
        window.saver().exportFiles({{Output::Cutout, folder / "out.png"}});
        settle();
        EXPECT_TRUE(fs::remove(folder / "out.png"));
    }

    /// What a crash at this moment would leave, or none.
    static Picture autosavedLabels() {
        std::error_code absent;
        for (const auto& entry : fs::directory_iterator(dataFolder() / "recovery", absent)) {
            if (fs::exists(entry.path() / "edits.flyaway"))
                return readProject(entry.path() / "edits.flyaway", readFile(entry.path() / "photo")).labels;
        }
        return {};
    }

    bool autosaveCatchesUp() {
        return QTest::qWaitFor([&] { return largestDifference(autosavedLabels(), document().labels) == 0; }, 60'000);
    }

    const Document& document() { return window.editor().document(); }
};

TEST_F(Work, OnAnExportedPhotoIsOfferedWhenItIsOpenedAgain) {
    paintBothSides();
    Settings settings = document().settings;
    settings.edge.feather = 2;
    window.editor().changeSettings(settings, "Feather");
    const Picture labels = document().labels;
    exportCutout();
    open(folder.save("next.png", scene().photo.crop({0, 0, 99, 99})));
    EXPECT_EQ(document().size(), (Size{99, 99}));

    fs::rename(folder / "photo.png", folder / "moved.png");
    answer(QMessageBox::No);
    open(folder / "moved.png");
    EXPECT_TRUE(says(lastMessage, {"moved.png", "Restore"}));
    EXPECT_EQ(labelAt({165, 140}), Label::Unpainted);
    answer(QMessageBox::Yes);
    open(folder / "moved.png");
    EXPECT_EQ(largestDifference(document().labels, labels), 0);
    EXPECT_EQ(document().settings, settings);
    EXPECT_EQ(document().photo.path, folder / "moved.png");
    for (const auto& kept : fs::directory_iterator(dataFolder() / "exported"))
        EXPECT_TRUE(says(errorOf([&] { readProject(kept.path()); }), {"no photo"}));
}

TEST_F(Work, OfExportsStaysWithinItsSizeAndTheLeastRecentlyUsedGoes) {
    std::vector<Document> documents;
    for (int i = 0; i < 4; ++i) {
        const Picture part = scene().photo.crop({i, 0, i + 50, 50});
        documents.push_back(Document::of(readPhoto(folder.save(std::to_string(i) + ".png", part))));
    }
    keepExportedWork(documents[0]);
    const uint64_t each = fs::directory_iterator(dataFolder() / "exported")->file_size();
    for (const int i : {1, 2}) keepExportedWork(documents[i], 3 * each);
    readExportedWork(documents[0].photo);
    keepExportedWork(documents[3], 3 * each);
    EXPECT_TRUE(says(errorOf([&] { keepExportedWork(documents[1], each - 1); }), {"set aside"}));
    for (int i = 0; i < 4; ++i) EXPECT_EQ(hasExportedWork(documents[i].photo), i != 1) << i;
}

TEST_F(Work, OnAProjectIsStillUnsavedAfterAnExport) {
    paintBothSides();
    window.saver().exportFiles({{Output::Project, folder / "work.flyaway"}});
    settle();
    open(folder / "work.flyaway");
    drag({{166, 100}});
    exportCutout();
    EXPECT_TRUE(window.isWindowModified());
    EXPECT_TRUE(autosaveCatchesUp());
    answer(QMessageBox::Save);
    EXPECT_TRUE(window.close());
    EXPECT_TRUE(says(lastMessage, {"work.flyaway", "not been saved"}));
    EXPECT_EQ(readProject(folder / "work.flyaway").labels.row<Label>(100)[166], Label::Foreground);
    EXPECT_FALSE(autosavedLabels());
}

TEST_F(Work, ThatCannotBeKeptAtAnExportStaysUnsaved) {
    paintBothSides();
    folder.write(dataFolder() / "exported", "a file where the folder belongs");
    exportCutout();
    EXPECT_TRUE(window.editor().hasUnsavedWork());
}

TEST_F(Work, KeepsItsLastAutosaveOnAFullDiskAndCatchesUpAfterwards) {
    paintBothSides();
    ASSERT_TRUE(autosaveCatchesUp());
    const Picture good = document().labels;
    const Banner& banner = *window.findChild<Banner*>();
    int failures = 0;
    const QObject listener;
    QObject::connect(&window.workspace(), &Workspace::autosaveTroubled, &listener,
                     [&](const QString& message) { failures += message.isEmpty() ? 0 : 1; });
    {
        const FullDisk full;
        for (const int stroke : {1, 2}) {
            drag({{166, static_cast<float>(90 + 15 * stroke)}});
            ASSERT_TRUE(QTest::qWaitFor([&] { return failures >= stroke; }, 60'000));
        }
    }
    EXPECT_EQ(largestDifference(autosavedLabels(), good), 0);
    EXPECT_TRUE(says(banner.text().toStdString(), {"Autosave", "try again", "edits.flyaway"}));
    EXPECT_TRUE(banner.isVisible());
    EXPECT_GE(banner.height(), banner.heightForWidth(banner.width()));
    EXPECT_TRUE(autosaveCatchesUp());
    EXPECT_TRUE(QTest::qWaitFor([&] { return banner.isHidden(); }, 60'000));
}

TEST_F(Work, OutlivesAnException) {
    paintBothSides();
    answer(QMessageBox::Ok);
    QTimer::singleShot(0, &window, [] { throw std::bad_alloc(); });
    EXPECT_TRUE(QTest::qWaitFor([&] { return !lastMessage.empty(); }, 60'000));
    EXPECT_TRUE(says(lastMessage, {"still open", "not enough memory"}));

    // A second photo, beside the window's, through which one unwinds.
    EXPECT_EQ(errorOf([&] {
                  OpenPhoto other(window.engine(), Document::of(document().photo), {});
                  other.editor.change(document(), "Paint");
                  other.previews.request(other.editor.document(), window.canvas().view());
                  throw Error("unwinding");
              }),
              "unwinding");
    const auto leftovers = RecoveryCopy::findLeftovers();
    ASSERT_EQ(leftovers.size(), 1);
    EXPECT_EQ(largestDifference(leftovers[0].read().labels, document().labels), 0);
    EXPECT_FALSE(window.engine().isBusy());
}

} // namespace
} // namespace flyaway::test
