#include "batch/report.hpp"
#include "batch_fixture.hpp"

namespace flyaway::test {
namespace {

TEST_F(Batch, PairsByPathAndStemAndNeverGuesses) {
    for (const char* name :
         {"in/A.JPG", "guides/a.png", "in/sub/a.jpg", "guides/SUB/a_trimap.tif", "in/b.jpg", "guides/b.jpg.png",
          "in/Ü.png", "guides/ü-trimap.png", "in/lost.jpg", "in/twice.jpg", "guides/twice.png",
          "guides/twice_trimap.png", "in/.hidden.jpg", "in/._A.JPG", "in/A.xmp", "in/.cache/c.jpg"}) {
        folder.write(name, "");
    }
    EXPECT_EQ(pairing(), "A.JPG=a.png b.jpg=b.jpg.png lost.jpg! sub/a.jpg=a_trimap.tif twice.jpg! Ü.png=ü-trimap.png ");
    request.shard = 2;
    request.shardCount = 4;
    EXPECT_EQ(pairing(), "b.jpg=b.jpg.png Ü.png=ü-trimap.png ");

    folder.write("in/a.png", "");
    EXPECT_TRUE(says(errorOf([&] { pairing(); }), {"A.JPG", "a.png", "both"}));
    request = {.inputs = {folder / "in/A.JPG", folder / "in/a.png"},
               .guides = {folder / "guides"},
               .outputFolder = folder / "out",
               .nameTemplate = "{stem}_{ext}"};
    EXPECT_EQ(pairing(), "A.JPG! a.png! ");
    request.nameTemplate = "../{stem}";
    EXPECT_TRUE(says(errorOf([&] { pairing(); }), {"within the output folder"}));
}

TEST_F(Batch, GuidesAndOutputsMayShareThePhotosFolder) {
    add("in/a.jpg", "in/a_trimap.png");
    add("in/b.png", "in/b.png.png");
    folder.write("in/a_mask.png", "");
    request.guides.path = folder / "in";
    for (const char* name : {"in/face_tri.jpg", "in/scan.tif.jpg"}) folder.write(name, "");
    EXPECT_EQ(pairing(), "a.jpg=a_trimap.png b.png=b.png.png face_tri.jpg! scan.tif.jpg! ");
    for (const char* name : {"in/face_tri.jpg", "in/scan.tif.jpg"}) fs::remove(folder / name);
    for (const char* output : {"in", "in/results"}) {
        request.outputFolder = folder / output;
        EXPECT_EQ(work(), std::vector(2, State::Done));
        EXPECT_EQ(pairing(), "a.jpg=a_trimap.png b.png=b.png.png ");
        for (const char* name : {"in/a_cutout.png", "in/b_cutout.png"}) fs::remove(folder / name);
    }
    request.outputFolder = folder / "in";
    request.nameTemplate = "{stem}";
    fs::remove_all(folder / "in/results");
    EXPECT_TRUE(says(errorOf([&] { pairing(); }), {"may not replace an input"}));
}

TEST_F(Batch, DoesOnlyWhatIsLeftAndReplacesOnlyItsOwnFiles) {
    for (const std::string name : {"a", "bad", "sub/c"}) add("in/" + name + ".png", "guides/" + name + ".png");
    folder.write("in/bad.png", "not a picture");
    request.memoryBytes = 1;
    EXPECT_EQ(work(), (std::vector{State::Done, State::Failed, State::Done}));
    EXPECT_TRUE(says(results[1].message, {"not a picture"}));
    Pipeline single({.photo = {scene().photo}, .labels = scene().labels, .settings = {.trimap{sourceNamed("trimap")}}});
    EXPECT_EQ(
        largestDifference(readPhoto(folder / "out/sub/c_cutout.png").pixels, queue().download(single.cutout(queue()))),
        0);

    const auto written = fs::last_write_time(folder / "out/a_cutout.png");
    folder.save("in/bad.png", scene().photo);
    folder.save("guides/sub/c.png", greyOf(scene().labels, 0.4F));
    EXPECT_EQ(work(), (std::vector{State::UpToDate, State::Done, State::Done}));
    EXPECT_EQ(fs::last_write_time(folder / "out/a_cutout.png"), written);

    request.settings.edge.feather = 1;
    folder.write("out/a_cutout.png", "the user's own");
    EXPECT_EQ(work(), (std::vector{State::Failed, State::Done, State::Done}));
    EXPECT_EQ(contentOf(folder / "out/a_cutout.png"), "the user's own");
    request.force = true;
    EXPECT_EQ(work(), (std::vector{State::Done, State::UpToDate, State::UpToDate}));
}

TEST_F(Batch, AWordThatMerelyEndsAsAGuidesDoesIsAPhoto) {
    for (const char* name : {"in/da.jpg", "in/da_mask.png", "in/damask.jpg", "in/damask_mask.png"})
        folder.write(name, "");
    request.guides = {folder / "in", sourceNamed("mask")};
    EXPECT_EQ(pairing(), "da.jpg=da_mask.png damask.jpg=damask_mask.png ");
}

TEST_F(Batch, EarlierResultsAreNotCutOutAgainUnlessTheyAreWhatIsAskedFor) {
    add("in/sub/a.png", "in/sub/a_tri.png");
    request.guides.path = folder / "in";
    request.outputs = {Output::Cutout, Output::Trimap};
    for (const char* output : {"in/first", "in", "in/second"}) {
        request.outputFolder = folder / output;
        EXPECT_EQ(work(), std::vector{State::Done}) << output;
    }
    request = {.inputs = {folder / "in/sub"}, .guides = {folder / "in/sub"}, .outputFolder = folder / "out"};
    EXPECT_EQ(pairing(), "a.png=a_tri.png ");
    fs::remove(folder / "in/sub/a_tri.png");
    EXPECT_EQ(pairing(), "a.png=a_trimap.png ");
    request = {.inputs = {folder / "in/first"}, .outputFolder = folder / "out"};
    EXPECT_EQ(pairing(), "sub/a_cutout.png= sub/a_trimap.png= ");
}

TEST_F(Batch, SeesWhatAnotherBatchWritesIntoItsFolder) {
    add("in/a.png", "guides/a.png");
    Progress progress;
    std::atomic<bool> held = true;
    BatchResult late;
    BatchRunner second(
        queue().device(), request, planBatch(request, progress), [&](size_t, const BatchResult& now) { late = now; },
        [&] { return held.load(); });
    EXPECT_EQ(work(), std::vector{State::Done});
    held = false;
    second.wait();
    EXPECT_EQ(late.state, State::UpToDate) << late.message;
}

TEST_F(Batch, NamesStayTextInReports) {
    const std::vector<BatchItem> items{{.name = "=1+\"x\",\n.png"}, {.name = "\xff.png"}};
    const std::vector<BatchResult> failed(2, {State::Failed, "@cause"});
    writeReport(folder / "r.csv", items, failed);
    EXPECT_TRUE(says(contentOf(folder / "r.csv"),
                     {"photo,state,message,", "\n\"'=1+\"\"x\"\",\n.png\",\"failed\",\"'@cause\","}));
    writeReport(folder / "r.jsonl", items, failed);
    EXPECT_TRUE(
        says(contentOf(folder / "r.jsonl"), {R"({"photo":"=1+\"x\",\n.png","state":"failed")", "\xef\xbf\xbd.png"}));
    EXPECT_EQ(errorOf([&] { checkReport(folder / "r.csv", false); }), "no error");
    EXPECT_EQ(remedyFor([&] { checkReport(folder.write("prices.csv", "a,b\n"), false); }), Remedy::Replace);
}

} // namespace
} // namespace flyaway::test
