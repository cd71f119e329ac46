#include <QLabel>
#include <QPushButton>

#include "finder/model_server.hpp"
#include "gui/panels/models_dialog.hpp"
#include "gui/window_fixture.hpp"
#include "support/models.hpp"
#include "support/two_objects.hpp"

namespace flyaway::test {
namespace {

class Selecting : public Window {
protected:
    void openObjects() {
        window.engine().models.useForThisRun(realModels);
        open(folder.save("objects.png", TwoObjects::photo()));
    }

    gui::Selector& selector() { return window.workspace().photo().selector; }
    const Document& document() { return window.editor().document(); }
    QPoint onScreen(Position at) { return window.canvas().fromPhoto(at).toPoint(); }

    void click(Position at, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mouseClick(&window.canvas(), Qt::LeftButton, modifiers, onScreen(at));
    }

    /// Of the selection with those objects, once all requests are answered.
    double overlap(bool ball, bool block) {
        EXPECT_TRUE(QTest::qWaitFor([&] { return !selector().isBusy(); }, 300'000));
        return document().subject ? overlapOf(document().subject, TwoObjects::mask(ball, block)) : 0;
    }
};

TEST_F(Selecting, ClicksMadeBeforeThePhotoIsEncodedAreAnsweredWithAStepEach) {
    SKIP_WITHOUT_MODELS();
    openObjects();
    click(TwoObjects::ball);
    click(TwoObjects::block);
    click(TwoObjects::ball, Qt::AltModifier);
    EXPECT_GT(overlap(false, true), 0.95);
    EXPECT_EQ(window.editor().history().count(), 3);
    window.editor().history().undo();
    EXPECT_GT(overlap(true, true), 0.95);
    window.editor().history().undo();
    EXPECT_GT(overlap(true, false), 0.95);
    EXPECT_EQ(picksIn(document()).size(), 1);
    window.editor().history().undo();
    EXPECT_EQ(document().settings.trimap.source, Source::Strokes);
}

TEST_F(Selecting, TheObjectUnderTheCursorIsHighlightedAndAKeyStepsTheLastClick) {
    SKIP_WITHOUT_MODELS();
    openObjects();
    const auto lights = [&](Position at) {
        const Picture& logits = selector().highlight();
        return logits &&
               logits.row<float>(
                   static_cast<int>(at.y) * logits.size().height /
                   TwoObjects::size.height)[static_cast<int>(at.x) * logits.size().width / TwoObjects::size.width] > 0;
    };
    // Qt drops a move to where an earlier test has left the pointer.
    for (const Position at : {Position{9, 9}, TwoObjects::ball}) QTest::mouseMove(&window.canvas(), onScreen(at));
    EXPECT_TRUE(QTest::qWaitFor([&] { return lights(TwoObjects::ball) && !lights(TwoObjects::block); }, 60'000));
    QTest::mouseMove(&window.canvas(), onScreen(TwoObjects::block));
    EXPECT_TRUE(QTest::qWaitFor([&] { return lights(TwoObjects::block) && !lights(TwoObjects::ball); }, 60'000));
    EXPECT_EQ(window.editor().history().count(), 0);

    click(TwoObjects::block);
    for (const auto& [key, step] : {std::pair(Qt::Key_Down, 1), std::pair(Qt::Key_Up, 0)}) {
        QTest::keyClick(&window.canvas(), key);
        overlap(false, true);
        ASSERT_EQ(picksIn(document()).size(), 1);
        EXPECT_EQ(picksIn(document())[0].prompt.step, step);
    }
}

TEST_F(Selecting, ADragAddsAnObjectAndTheBoxAndTheLassoReplaceThem) {
    SKIP_WITHOUT_MODELS();
    openObjects();
    click(TwoObjects::ball);
    drag({{278, 133}, {320, 200}, {362, 247}});
    EXPECT_GT(overlap(true, true), 0.95);
    press(Qt::Key_M);
    drag({{278, 133}, {362, 247}});
    EXPECT_GT(overlap(false, true), 0.95);
    press(Qt::Key_L);
    drag({{45, 65}, {235, 65}, {235, 255}, {45, 255}});
    EXPECT_GT(overlap(true, false), 0.95);
    EXPECT_FALSE(hasLabel(document().labels, Label::Background));
}

TEST_F(Selecting, AnAnswerWaitsForTheStrokeThatIsBeingPainted) {
    SKIP_WITHOUT_MODELS();
    openObjects();
    press(Qt::Key_B);
    selector().request({{{.points = {TwoObjects::ball}}}});
    QTest::mousePress(&window.canvas(), Qt::LeftButton, {}, onScreen({20, 20}));
    window.engine().finder().submit([](Queue&) {}).done.wait();
    for (int turn = 0; turn < 2; ++turn) {
        QCoreApplication::processEvents();
        window.engine().finder().submit([](Queue&) {}).done.wait();
    }
    QCoreApplication::processEvents();
    EXPECT_TRUE(window.editor().isPainting());
    QTest::mouseRelease(&window.canvas(), Qt::LeftButton, {}, onScreen({20, 20}));
    EXPECT_GT(overlap(true, false), 0.95);
    EXPECT_EQ(labelAt({20, 20}), Label::Background);
}

TEST_F(Selecting, TheButtonOffersTheModelsAndFetchesNothingUnasked) {
    const ModelServer hub([](const ModelServer::Request&) { return ModelServer::status(403); });
    qputenv("HF_ENDPOINT", hub.address().c_str());
    qputenv("no_proxy", "127.0.0.1");
    window.engine().models.useForThisRun(folder / "models");
    onDialog([&](QWidget& dialog) {
        QString words;
        for (const QLabel* label : dialog.findChildren<QLabel*>()) words += label->text();
        EXPECT_TRUE(says(words.toStdString(), {"156 MB", "Apache 2.0", hub.address()}));
        EXPECT_TRUE(hub.requests().empty());
        named<QPushButton>(dialog, "Download 244 MB").click();
        auto& problem = named<QLabel>(dialog, "Problem");
        EXPECT_TRUE(QTest::qWaitFor([&] { return problem.text().contains("403"); }, 60'000));
        named<QPushButton>(dialog, "Cancel").click();
    });
    named<QPushButton>(window, "Select Subject").click();
    EXPECT_EQ(hub.requests().size(), 2);
    EXPECT_FALSE(selector().isBusy());
    qunsetenv("HF_ENDPOINT");
}

TEST_F(Selecting, CancelEndsADownloadThatStandsStill) {
    std::atomic<bool> closed = false;
    const ModelServer hub([&](const ModelServer::Request&) {
        closed.wait(false);
        return ModelServer::status(500);
    });
    qputenv("HF_ENDPOINT", hub.address().c_str());
    qputenv("no_proxy", "127.0.0.1");
    onDialog([&](QWidget& dialog) {
        named<QPushButton>(dialog, "Download 244 MB").click();
        EXPECT_TRUE(QTest::qWaitFor([&] { return !hub.requests().empty(); }, 60'000));
        named<QPushButton>(dialog, "Cancel").click();
    });
    window.engine().models.useForThisRun(folder / "models");
    EXPECT_FALSE(window.engine().models.require(&window));
    closed = true;
    closed.notify_all();
    EXPECT_EQ(hub.requests().size(), 1);
    qunsetenv("HF_ENDPOINT");
}

TEST_F(Selecting, AFolderOfTheUsersOwnIsTakenAndTheSubjectSelected) {
    SKIP_WITHOUT_MODELS();
    open(folder.save("objects.png", TwoObjects::photo()));
    onDialog([&](QWidget& dialog) {
        auto& offer = dynamic_cast<gui::ModelsDialog&>(dialog);
        offer.useFolder(folder.path());
        EXPECT_TRUE(named<QLabel>(dialog, "Problem").text().contains("is not in"));
        offer.useFolder(realModels);
    });
    named<QPushButton>(window, "Select Subject").click();
    EXPECT_GT(std::max(overlap(true, false), overlap(true, true)), 0.95);
    EXPECT_EQ(window.engine().models.folder(), realModels);
}

} // namespace
} // namespace flyaway::test
