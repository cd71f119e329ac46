#include "base/platform.hpp"
#include "compute/opencl.hpp"
#include "compute/program.hpp"
#include "compute/program_claim.hpp"
#include "flyaway/pipeline.hpp"
#include "pipeline/programs.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

TEST(Preparing, IsSaidOnAFirstStartAndNotAgain) {
    const Folder folder;
    folder.save("in.png", draw({{5, 3}, 1, Depth::U8}, [](int, int, int) { return 0.F; }));
    const Finished finished = run(folder, R"(
        unset POCL_CACHE_DIR; export XDG_CACHE_HOME=$PWD/cache
        for log in first second; do flyaway-cli calc '1 - a' a=in.png -o out.png --force 2>$log || exit; done)");
    ASSERT_EQ(finished.status, 0);
    EXPECT_EQ(finished.out, "");
    EXPECT_TRUE(says(contentOf(folder / "first"), {"Preparing"}));
    EXPECT_EQ(contentOf(folder / "second"), "");
}

TEST(Preparing, NamesOnlyProgramsThatACutOutUses) {
    for (const Quality quality : {Quality::Fast, Quality::Best}) {
        const Device device({.lanes = listDevices().front().lanes});
        Queue own(device);
        Document document = Document::of({scene().photo});
        document.labels = scene().labels;
        document.settings = {.trimap{Source::Trimap}, .quality = quality};
        Pipeline(document).cutout(own);
        const ProgramNeeds needs = programsFor(Source::Trimap, quality, true);
        for (const std::string_view file : needs.certain) EXPECT_TRUE(isLoaded(device, {file})) << file;
        // It throws if there is no such file.
        for (const std::string_view file : needs.likely) EXPECT_NO_THROW(isCompiled(device, file)) << file;
    }
}

TEST(ProgramClaim, IsOneHoldersUntilThatEnds) {
    const Folder folder;
    const fs::path entry = folder / "new/entry";
    ProgramClaim second(entry);
    fs::path link;
    {
        ProgramClaim first(entry);
        EXPECT_TRUE(first.take());
        EXPECT_FALSE(second.take());
        link = fs::directory_iterator(entry.parent_path())->path();
    }
    // A process that was killed had this one's number, and another time of starting.
    fs::create_symlink(platform::processName() + "1", link);
    EXPECT_TRUE(second.take());
}

} // namespace
} // namespace flyaway::test
