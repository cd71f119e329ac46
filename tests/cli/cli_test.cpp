#include <sched.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "base/stopwatch.hpp"
#include "flyaway/photo.hpp"
#include "flyaway/project.hpp"
#include "support/models.hpp"
#include "support/product_scene.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

class Cli : public testing::Test {
protected:
    Cli() {
        folder.save("photo.png", scene().photo);
        folder.save("trimap.png", greyOf(scene().labels));
    }

    Finished cli(const std::string& arguments) const { return run(folder, "flyaway-cli " + arguments); }
    Picture read(const std::string& name) const { return readPhoto(folder / name).pixels; }

    /// It has to end with this status, say these things, and change no file.
    void expectRefusal(const std::string& command, int status, std::initializer_list<std::string_view> parts) const {
        const auto state = [&] {
            std::string all;
            for (const std::string& name : folder.files()) all += name + contentOf(folder / name);
            return all;
        };
        const std::string before = state();
        const Finished finished = run(folder, command);
        EXPECT_EQ(finished.status, status) << command;
        EXPECT_TRUE(says(finished.err, parts)) << command;
        EXPECT_TRUE(state() == before) << command;
    }

    Folder folder;
    const std::string matte = "flyaway-cli matte photo.png --trimap trimap.png ";
};

TEST_F(Cli, MatteWritesEveryOutputAndAProjectGivesTheSameAgain) {
    const Finished finished =
        run(folder, matte +
                        "--quality fast --feather 1 --alpha a.png --cutout c.png --foreground f.png --composite o.jpg "
                        "--save-trimap t.png --save-project p.flyaway --layers l.psd --json");
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_GT(nlohmann::json::parse(finished.out)["seconds"]["matte"], 0);
    EXPECT_EQ(largestDifference(read("t.png"), read("trimap.png")), 0);
    EXPECT_EQ(read("f.png").format(), scene().photo.format());
    EXPECT_TRUE(contentOf(folder / "l.psd").starts_with("8BPS"));
    ASSERT_EQ(cli("matte p.flyaway --cutout again.png").status, 0);
    EXPECT_EQ(contentOf(folder / "again.png"), contentOf(folder / "c.png"));
    ASSERT_EQ(cli("matte photo.png --matte c.png --alpha same.png").status, 0);
    EXPECT_EQ(largestDifference(read("same.png"), read("a.png")), 0);
    EXPECT_EQ(cli("score a.png same.png --trimap t.png --json").status, 0);
}

TEST_F(Cli, NamesTheFlagThatHelps) {
    const Picture classes = draw(scene().labels.format(), [](int x, int y, int) {
        return 8.F / 255 * static_cast<float>(scene().labels.row<uint8_t>(y)[x] - 1);
    });
    folder.save("in/a.png", scene().photo);
    folder.save("in/a_mask.png", classes);
    folder.write("prices.csv", "a,b\n");
    expectRefusal("flyaway-cli matte photo.png --mask in/a_mask.png --alpha a.png", 1, {"0, 8, 16", "--mask-value"});
    expectRefusal(matte + "--cutout a.psd", 1, {"Photoshop", "--layers"});
    expectRefusal("flyaway-cli batch in --masks in --out out --report prices.csv", 1, {"prices.csv", "--force"});
    EXPECT_TRUE(says(cli("batch in --masks in --out out").err, {"a.png", "--mask-value"}));
}

TEST_F(Cli, BadInputIsNamedAndNothingIsLost) {
    folder.write("old.png", "old");
    folder.write("broken.png", contentOf(folder / "photo.png").substr(0, 9000));
    fs::create_symlink("photo.png", folder / "link.png");
    fs::create_hard_link(folder / "trimap.png", folder / "hard.png");
    expectRefusal("flyaway-cli matte broken.png --trimap trimap.png --alpha a.png", 1, {"broken.png", "cut off"});
    expectRefusal(matte + "--alpha old.png", 1, {"old.png", "--force"});
    for (const std::string name : {"./photo.png", "link.png", "hard.png"})
        expectRefusal(matte + "--force --cutout " + name, 1, {"input"});
    expectRefusal(matte + "--alpha a.png --cutout ./a.png", 1, {"two outputs"});
    expectRefusal(matte + "--alpha a.png --cutout c.jpg", 1, {"transparency", ".png"});
    expectRefusal(matte + "--alpha a.png --depth 32", 1, {"32 bits", ".tif"});
    expectRefusal(matte + "--alpha a.png --device abacus", 1, {"abacus"});
    expectRefusal("OCL_ICD_VENDORS=$PWD " + matte + "--alpha a.png", 1, {"pocl-opencl-icd"});
    expectRefusal(matte + "--alpha a.png --feather -1", 2, {"--feather", "0 to 250"});
    expectRefusal(matte + "--alpha a.png --mask trimap.png", 2, {"one kind"});
    expectRefusal("flyaway-cli matte photo.png --alpha a.png", 2, {"--trimap"});
    expectRefusal("flyaway-cli calc 'a +* 2' a=photo.png -o a.png", 1, {"position 4"});
    expectRefusal("flyaway-cli resize photo.png a.png --size 99999x99999", 2, {"limit"});
    expectRefusal("flyaway-cli", 2, {"subcommand"});
}

TEST_F(Cli, AFailedWriteLeavesTheOldFileWhole) {
    for (const std::string name : {"old.png", "old.tif", "old.exr", "old.webp", "old.jxl"}) {
        // Once without the limit, so that all the programs are in the cache.
        ASSERT_EQ(cli("resize photo.png " + name + " --size 90x90").status, 0);
        expectRefusal("ulimit -f 200; flyaway-cli resize photo.png " + name + " --size 1500x1500 --force", 1,
                      {name, "cannot be written"});
    }
}

TEST_F(Cli, ResizeFilterAndCalcKeepChannelsAndDepth) {
    folder.save("in.tif", draw({{4, 2}}, [](int x, int, int) { return static_cast<float>(x); }));
    folder.save("shift.tif", draw({{3, 1}}, [](int x, int, int) { return x == 2 ? 2.F : 0.F; }));
    const auto expectRow = [&](const std::string& arguments, const std::vector<float>& values) {
        ASSERT_EQ(cli(arguments + " --force").status, 0) << arguments;
        EXPECT_LT(largestDifference(read("out.tif"), draw({{static_cast<int>(values.size()), 2}},
                                                          [&](int x, int, int) { return values[x]; })),
                  1e-6)
            << arguments;
    };
    expectRow("resize in.tif out.tif --size 2x2 --filter bilinear --no-antialias", {0.5F, 2.5F});
    expectRow("resize in.tif out.tif --size 2x2 --filter bilinear", {5.F / 7, 16.F / 7});
    expectRow("filter in.tif out.tif --kernel shift.tif --border wrap", {6, 0, 2, 4});
    expectRow("calc '-a * b' a=in.tif b=in.tif -o out.tif", {0, -1, -4, -9});
    ASSERT_EQ(cli("calc 'a / 4' a=in.tif -o out.png").status, 0);
    EXPECT_NEAR(read("out.png").value({2, 0}), 0.5, 1e-4);
}

TEST_F(Cli, APresetChangesOnlyWhatItNames) {
    ASSERT_EQ(run(folder, matte + "--feather 2 --shift 1 --quality fast --save-project p.flyaway").status, 0);
    folder.write("preset.json", R"({"shift": 0, "source": "mask"})");
    ASSERT_EQ(cli("matte p.flyaway --preset preset.json --save-project single.flyaway").status, 0);
    ASSERT_EQ(cli("batch p.flyaway --preset preset.json --outputs project --out out").status, 0);
    for (const char* name : {"single.flyaway", "out/p_project.flyaway"}) {
        EXPECT_EQ(readProject(folder / name).settings,
                  (Settings{.trimap{sourceNamed("trimap")}, .quality = Quality::Fast, .edge{.feather = 2}}));
    }
}

TEST_F(Cli, ATransparentBackdropPictureLiesOverTheColour) {
    folder.save("glass.png", draw({{4, 4}, 4, Depth::U8}, [](int, int, int c) {
                    return c == 0 ? 1.F : c == 3 ? 0.2F : 0.F;
                }));
    ASSERT_EQ(run(folder, matte + "--backdrop-picture glass.png --backdrop-colour '#0000ff' --composite o.png").status,
              0);
    EXPECT_EQ(read("o.png").value({}, 0), 0.2F);
    EXPECT_EQ(read("o.png").value({}, 2), 0.8F);
}

TEST_F(Cli, ThreadsFollowTheCoresThatItMayUse) {
    const std::string bound = "env -u POCL_MAX_PTHREAD_COUNT taskset -c " + std::to_string(sched_getcpu());
    const auto listed = nlohmann::json::parse(run(folder, bound + " flyaway-cli devices --json").out);
    for (const auto& device : listed["devices"]) {
        if (device["platform"] != "Portable Computing Language" || device["type"] != "CPU") continue;
        EXPECT_EQ(device["compute_units"], 1);
        return;
    }
    GTEST_SKIP() << "PoCL is not installed";
}

TEST_F(Cli, ABatchThatIsKilledAgainAndAgainEndsAsAnUnbrokenOne) {
    constexpr int photos = 60;
    for (int i = 0; i < photos; ++i) {
        const Rect part{i, 0, 333, 250};
        folder.save("in/" + std::to_string(i % 3) + "/" + std::to_string(i) + ".jpg", scene().photo.crop(part));
        folder.save("in/" + std::to_string(i % 3) + "/" + std::to_string(i) + "_trimap.png",
                    greyOf(scene().labels.crop(part)));
    }
    const std::string batch = "flyaway-cli batch in --trimaps in --outputs alpha,cutout --out ";
    ASSERT_EQ(run(folder, batch + "warm --shard 1/60").status, 0);
    const Stopwatch watch;
    ASSERT_EQ(run(folder, batch + "whole --shard 1/2 & " + batch + "whole --shard 2/2 && wait $!").status, 0);
    const auto seconds = static_cast<float>(watch.seconds());
    Random random(20);
    for (int kill = 0; kill < 20; ++kill) {
        run(folder,
            "timeout -s KILL " + std::to_string(random.uniform(0.1F, 0.35F) * seconds) + " " + batch + "broken");
        EXPECT_EQ(
            run(folder, "cd broken && find . -name '*.png' | while read -r f; do cmp \"$f\" \"../whole/$f\"; done").out,
            "");
    }
    EXPECT_EQ(run(folder, batch + "broken").status, 0);
    EXPECT_EQ(run(folder, "diff -r -x .flyaway whole broken; find broken -name '*.png' | wc -l").out,
              std::to_string(2 * photos) + "\n");

    folder.write("in/1/1.jpg", "spoilt");
    const Finished failed = run(folder, batch + "broken");
    EXPECT_EQ(failed.status, 1);
    EXPECT_TRUE(says(failed.err, {"59 up to date, 1 failed", "  1/1.jpg: "}));
}

TEST_F(Cli, EveryCommandInTheManualWorks) {
    const Picture mask =
        draw(scene().labels.format(), [](int x, int y, int) { return std::round(scene().alpha.value({x, y})); });
    for (const std::string name : {"photo.jpg", "beach.jpg", "photos/a.jpg"}) folder.save(name, scene().photo);
    for (const std::string name : {"strokes.png", "trimaps/a.png"}) folder.save(name, greyOf(scene().labels));
    for (const std::string name : {"mask.png", "truth.png", "masks/a.png"}) folder.save(name, mask);
    for (const std::string name : {"mug.jpg", "products/mug.jpg"})
        folder.save(name, productScene({250, 250, 250}, {180, 40, 40}, 1).photo);
    int commands = 0;
    const std::regex command("\nflyaway-cli (.*\\\\\n)*.*");
    const std::regex finds("--subject |--point|--box| models ");
    std::vector<fs::path> pages{SOURCE_FOLDER "/README.md"};
    std::ranges::copy(fs::directory_iterator(SOURCE_FOLDER "/docs"), std::back_inserter(pages));
    for (const fs::path& page : pages) {
        if (page.extension() != ".md") continue;
        const Folder fresh;
        fs::copy(folder.path(), fresh.path(), fs::copy_options::recursive);
        const std::string text = contentOf(page);
        for (std::sregex_iterator match(text.begin(), text.end(), command); match != std::sregex_iterator();
             ++match, ++commands) {
            // With the models there, not even `models download` fetches anything.
            if (!hasModels(realModels) && std::regex_search((*match)[0].first, (*match)[0].second, finds)) continue;
            const Finished finished = run(fresh, match->str());
            EXPECT_EQ(finished.status, 0) << page << match->str() << finished.err;
        }
    }
    EXPECT_GT(commands, 12);
    const std::string reference =
        contentOf(SOURCE_FOLDER "/docs/command-line.md") + contentOf(SOURCE_FOLDER "/docs/batches.md");
    std::istringstream flags(
        run(folder,
            "for c in matte batch resize filter calc score; do flyaway-cli $c --help; done | grep -oE '^  --[a-z-]+'")
            .out);
    for (std::string flag; flags >> flag;) EXPECT_TRUE(reference.contains(flag)) << flag << " is not in the manual";
}

} // namespace
} // namespace flyaway::test
