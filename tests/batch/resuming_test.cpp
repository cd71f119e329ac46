// Running a batch again: fixes, verdicts, other shoots, and folders that version 0.1.0 wrote.
#include "batch/review.hpp"
#include "batch_fixture.hpp"

namespace flyaway::test {
namespace {

const std::vector done{State::Done};
const std::vector upToDate{State::UpToDate};
const std::vector failed{State::Failed};

class Resuming : public Batch {
protected:
    Resuming() { request.settings.quality = Quality::Fast; }

    /// Inverts the only photo in Review.
    void mend(const std::function<void(Document&)>& more = {}) const {
        Journal journal(request.outputFolder);
        JournalEntry entry = journal.latest().at(0);
        Notices notices;
        Document document = reopen(queue(), journal, entry, notices);
        document.settings.edge.invert = true;
        if (more) more(document);
        Pipeline pipeline(document);
        saveFix(queue(), pipeline, journal, entry, notices);
    }

    Document reopened(const std::string& name = "a.png") const {
        const Journal journal(request.outputFolder);
        Notices notices;
        return reopen(queue(), journal, *journal.historyOf(name).at(0), notices);
    }

    void accept() const {
        Journal journal(request.outputFolder);
        journal.judge(journal.latest().at(0), true);
    }

    Verdicts verdicts() const { return readVerdicts(Journal(request.outputFolder)); }

    bool isInverted(const std::string& name = "a_cutout.png") const {
        const Picture result = readPhoto(request.outputFolder / name).pixels;
        return result.value({}, result.format().channels - 1) == 1;
    }

    void useCopy(const std::string& name) {
        fs::copy(request.inputs[0], folder / name, fs::copy_options::recursive);
        request.inputs = {folder / name};
    }

    /// Another picture in a file of the same size and time.
    void saveTwin(const std::string& name, const fs::path& of) const {
        const Picture photo = readPhoto(of).pixels;
        const auto time = fs::last_write_time(of);
        const auto bytes = fs::file_size(of);
        folder.save(name, draw(photo.format(), [](int x, int, int) { return x < 20 ? 0.2F : 0.6F; }));
        ASSERT_LT(fs::file_size(folder / name), bytes);
        fs::resize_file(folder / name, bytes);
        fs::last_write_time(folder / name, time);
    }
};

TEST_F(Resuming, AFixIsAnInput) {
    add("in/a.png", "guides/a.png");
    request.settings.edge.feather = 1;
    work();
    mend([](Document& document) { document.settings.edge.feather = 0.5F; });
    EXPECT_EQ(work(), upToDate);
    const std::string mended = contentOf(folder / "out/a_cutout.png");

    request.outputs.push_back(Output::Alpha);
    EXPECT_EQ(work(), done);
    EXPECT_TRUE(isInverted("a_alpha.png"));
    useCopy("copy");
    fs::remove_all(folder / "in");
    EXPECT_EQ(work(), upToDate);
    folder.save("guides/a.png", greyOf(scene().labels, 0.4F));
    EXPECT_EQ(work(), done);
    EXPECT_TRUE(contentOf(folder / "out/a_cutout.png") == mended);

    // What the batch changes applies on top of it.
    request.settings.output.size = {100, 100};
    EXPECT_EQ(work(), done);
    EXPECT_EQ(readPhoto(folder / "out/a_cutout.png").pixels.size().width, 100);
    EXPECT_EQ(reopened().settings.edge, (EdgeSettings{.feather = 0.5F, .invert = true}));
    mend([](Document& document) { document.settings.output.size = {50, 50}; });
    fs::remove(folder / "out/a_cutout.png");
    EXPECT_EQ(work(), done);
    EXPECT_EQ(readPhoto(folder / "out/a_cutout.png").pixels.size().width, 50);
}

TEST_F(Resuming, AFixOutlastsNewTagsAndWaitsWhileThePixelsAreOthers) {
    add("in/a.png", "guides/a.png");
    work();
    mend();
    savePicture(folder / "in/a.png", scene().photo, {.resolutionX = 10, .resolutionY = 10});
    EXPECT_EQ(work(), done);
    EXPECT_TRUE(isInverted());
    EXPECT_NEAR(readPhoto(folder / "out/a_cutout.png").metadata.resolutionX, 10, 0.01);
    saveTwin("in/a.png", folder / "in/a.png");
    EXPECT_EQ(work(), done);
    EXPECT_TRUE(says(results[0].message, {"fix was not used", ".flyaway"}));
    EXPECT_FALSE(isInverted());
    folder.save("in/a.png", scene().photo);
    EXPECT_EQ(work(), done);
    EXPECT_TRUE(isInverted());
}

TEST_F(Resuming, AVerdictLastsAsLongAsThePixels) {
    add("in/a.png", "guides/a.png");
    work();
    accept();
    request.outputs = {Output::Cutout, Output::Alpha, Output::Project};
    EXPECT_EQ(work(), done);
    request.extension = ".tif";
    request.settings.backdrop.blur = 3;
    EXPECT_EQ(work(), done);
    EXPECT_EQ(verdicts(), (Verdicts{{"a.png", true}}));
    request.settings.edge.feather = 1;
    EXPECT_EQ(work(), done);
    EXPECT_EQ(verdicts(), Verdicts());
    accept();
    mend();
    EXPECT_EQ(verdicts(), Verdicts());
}

TEST_F(Resuming, ASecondShootReplacesTheFirstOnlyByForce) {
    add("in/a.png", "guides/a.png");
    work();
    mend();
    const std::string first = contentOf(folder / "out/a_cutout.png");
    saveTwin("second/a.png", folder / "in/a.png");
    folder.save("third/a.jpg", scene().photo);
    for (const char* shoot : {"third", "second"}) {
        request.inputs = {folder / shoot};
        EXPECT_EQ(work(), failed);
        EXPECT_TRUE(results[0].needsForce);
        EXPECT_TRUE(says(results[0].message, {"another photo", "in/a.png"}));
    }
    EXPECT_TRUE(contentOf(folder / "out/a_cutout.png") == first);
    request.force = true;
    EXPECT_EQ(work(), done);
    EXPECT_FALSE(isInverted());
    mend();
    request.inputs = {folder / "in"};
    EXPECT_EQ(work(), done);
    EXPECT_TRUE(contentOf(folder / "out/a_cutout.png") == first);

    // Both places are now known to be this photo's.
    request.force = false;
    useCopy("copy");
    EXPECT_EQ(work(), upToDate);
    request.inputs = {folder / "in"};
    saveTwin("in/a.png", folder / "in/a.png");
    EXPECT_EQ(work(), done);
}

/// Flyaway 0.1.0 ran `batch in --trimaps guides --out out --quality fast` in /tmp/shoot. In Review, a.png was then
/// inverted and accepted, and b.png rejected.
class FirstRelease : public Resuming {
protected:
    FirstRelease() {
        fs::copy(SOURCE_FOLDER "/tests/data/batch-0.1.0", folder.path(), fs::copy_options::recursive);
        const std::string_view made = "/tmp/shoot";
        for (const std::string& name : folder.files()) {
            std::string text = contentOf(folder / name);
            for (size_t at = 0; (at = text.find(made, at)) != std::string::npos; ++at)
                text.replace(at, made.size(), fs::canonical(folder.path()));
            folder.write(name, text);
        }
        run(folder, "touch -d @1700000000 in/* guides/*");
        request.overrides = {"quality"};
    }

    const Verdicts judged{{"a.png", true}, {"b.png", false}};
};

TEST_F(FirstRelease, ResumesWithItsVerdictsAndFixes) {
    EXPECT_EQ(verdicts(), judged);
    EXPECT_TRUE(reopened().settings.edge.invert);
    EXPECT_EQ(work(), std::vector(2, State::UpToDate));
    useCopy("copy");
    fs::remove_all(folder / "in");
    EXPECT_EQ(work(), std::vector(2, State::UpToDate));
    EXPECT_EQ(verdicts(), judged);
    EXPECT_FALSE(reopened("b.png").settings.edge.invert);
}

TEST_F(FirstRelease, MakesMoreOutputsFromItsFixesAndACopyOfThePhotos) {
    useCopy("copy");
    request.outputs.push_back(Output::Alpha);
    EXPECT_EQ(work(), std::vector(2, State::Done));
    EXPECT_TRUE(isInverted("a_alpha.png"));
    EXPECT_FALSE(isInverted("b_alpha.png"));
}

TEST_F(FirstRelease, TellsAnEditFromASecondShoot) {
    for (const std::string name : {"a.png", "b.png"}) saveTwin("second/" + name, folder / "in" / name);
    request.inputs = {folder / "second"};
    EXPECT_EQ(work(), std::vector(2, State::Failed));
    EXPECT_EQ(verdicts(), judged);
    request.inputs = {folder / "in"};
    folder.write("in/b.png", contentOf(folder / "second/b.png"));
    EXPECT_EQ(work(), (std::vector{State::UpToDate, State::Done}));
    EXPECT_EQ(verdicts(), (Verdicts{{"a.png", true}}));
}

TEST_F(FirstRelease, CanBeMendedBeforeItIsResumed) {
    Journal journal(request.outputFolder);
    JournalEntry entry = *journal.historyOf("b.png").at(0);
    Notices notices;
    Document document = reopen(queue(), journal, entry, notices);
    document.settings.edge.invert = true;
    Pipeline pipeline(document);
    saveFix(queue(), pipeline, journal, entry, notices);
    EXPECT_EQ(work(), std::vector(2, State::UpToDate));
    EXPECT_TRUE(isInverted("b_cutout.png"));
}

} // namespace
} // namespace flyaway::test
