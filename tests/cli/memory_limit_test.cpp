#include "support/support.hpp"

namespace flyaway::test {
namespace {

TEST(MemoryLimit, AGoodFileIsNeverBlamedAndTheProgramEndsInOrder) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    GTEST_SKIP() << "Sanitizers map more than any limit.";
#endif
    const Folder folder;
    WritablePicture grey(Format{{3000, 2000}, 3, Depth::U8});
    std::ranges::fill(grey.samples<uint8_t>(), 100);
    const Picture photo = std::move(grey);
    for (const std::string name : {"a.jpg", "a.png", "a.jxl"}) {
        folder.save(name, photo);
        int refusals = 0;
        for (int megabytes = 300; megabytes < 100'000; megabytes += megabytes / 8) {
            const Finished finished =
                run(folder, "ulimit -v " + std::to_string(megabytes * 1024) + "; timeout 60 flyaway-cli resize " +
                                name + " out.png --size 30x20 --force");
            if (finished.status == 0) break;
            ASSERT_EQ(finished.status, 1) << name << " in " << megabytes << " MB: " << finished.err;
            ASSERT_TRUE(says(finished.err, {"memory"})) << name << " in " << megabytes << " MB";
            ++refusals;
        }
        EXPECT_GT(refusals, 0);
        EXPECT_TRUE(fs::remove(folder / "out.png"));
    }
}

} // namespace
} // namespace flyaway::test
