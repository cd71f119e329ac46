#include <nlohmann/json.hpp>

#include "flyaway/photo.hpp"
#include "support/models.hpp"
#include "support/two_objects.hpp"

namespace flyaway::test {
namespace {

class SubjectFlags : public testing::Test {
protected:
    SubjectFlags() { folder.save("in/a.png", TwoObjects::photo()); }

    Finished cli(const std::string& arguments, const fs::path& models = "none") const {
        return run(folder, "FLYAWAY_MODELS='" + models.string() + "' flyaway-cli " + arguments);
    }

    double overlap(const char* name, bool ball, bool block) const {
        return overlapOf(readPhoto(folder / name).pixels, TwoObjects::mask(ball, block));
    }

    Folder folder;
};

TEST_F(SubjectFlags, ThatAreWrongOrInConflictAreWrongUsage) {
    const std::array<std::pair<std::string, std::string_view>, 9> wrong{{{"--box 1,2,3", "X,Y,W,H"},
                                                                         {"--box 1,2,0,5", "width"},
                                                                         {"--point 1,nan", "X,Y"},
                                                                         {"--point 1,2,", "X,Y"},
                                                                         {"--not-point 1,2", "needs a --point"},
                                                                         {"--point 1,2 --mask m.png", "only one"},
                                                                         {"--box 1,2,3,4 --subject", "only one"},
                                                                         {"--plain-backdrop --point 1,2", "only one"},
                                                                         {"--subject --trimap t.png", "only one"}}};
    for (const auto& [flags, words] : wrong) {
        const Finished finished = cli("matte in/a.png --alpha a.png " + flags);
        EXPECT_EQ(finished.status, 2) << flags;
        EXPECT_TRUE(says(finished.err, {words})) << flags;
    }
}

TEST_F(SubjectFlags, MissingModelsAreNamedOnceWithTheCommandAndNothingIsWritten) {
    folder.save("in/b.png", TwoObjects::photo());
    for (const char* command : {"matte --point 1,2 in/a.png --alpha a.png", "batch in --subject --out out"}) {
        const Finished finished = cli(command + std::string(" --models 'my models'"));
        EXPECT_EQ(finished.status, 1);
        EXPECT_TRUE(says(finished.err, {"sam2.1-hiera-tiny", "flyaway-cli models download --models 'my models'"}));
        EXPECT_EQ(std::ranges::count(finished.err, '\n'), 1);
    }
    EXPECT_EQ(folder.files(), (std::vector<std::string>{"in/a.png", "in/b.png"}));
}

TEST_F(SubjectFlags, APointNeedsOnlySamAndGivesAProjectThatNeedsNoModels) {
    SKIP_WITHOUT_MODELS();
    fs::create_directory(folder / "sam");
    fs::create_symlink(fs::absolute(modelFile(realModels, samModel())), folder / "sam/model.safetensors");
    EXPECT_TRUE(says(cli("matte in/a.png --subject --alpha a.png", folder / "sam").err, {"dinov2-small"}));
    const Finished finished =
        cli("matte in/a.png --point 320,190 --not-point 140,160 --alpha a.png --save-project a.flyaway --json",
            folder / "sam");
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_GT(overlap("a.png", false, true), 0.98);
    const auto report = nlohmann::json::parse(finished.out);
    EXPECT_LT(report.at("doubt"), 0.5);
    for (const char* stage : {"encode", "find", "trimap", "matte"}) EXPECT_TRUE(report["seconds"].contains(stage));
    ASSERT_EQ(cli("matte a.flyaway --alpha b.png").status, 0);
    EXPECT_EQ(contentOf(folder / "b.png"), contentOf(folder / "a.png"));
}

} // namespace
} // namespace flyaway::test
