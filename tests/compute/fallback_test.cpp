#include <nlohmann/json.hpp>

#include "flyaway/resize.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

/// The command line on a machine with the devices of support/devices_layer.cpp, and a plain processor after them.
class Devices : public testing::Test {
protected:
    Devices() {
        folder.save("in/a.png", scene().photo);
        folder.save("in/a_trimap.png", greyOf(scene().labels));
    }

    Finished with(const std::string& roles, const std::string& arguments) const {
        std::string devices = "pthread";
        for (auto count = std::ranges::count(roles, ' '); count >= 0; --count) devices += " pthread";
        return run(folder, "OCL_ICD_VENDORS=pocl.icd OPENCL_LAYERS='" PROGRAM_FOLDER "/libdevices-layer.so' " +
                               ("POCL_DEVICES='" + devices + "' FLYAWAY_TEST_DEVICES='" + roles) + "' flyaway-cli " +
                               arguments);
    }

    static int noticesIn(const std::string& text) {
        int count = 0;
        for (size_t at = 0; (at = text.find("to the next device", at)) != std::string::npos; ++at) ++count;
        return count;
    }

    Folder folder;
};

TEST_F(Devices, ADiscreteGpuComesFirstAndOneThatIsTooOldNotAtAll) {
    const auto listed = nlohmann::json::parse(with("old integrated discrete", "devices --json").out)["devices"];
    ASSERT_EQ(listed.size(), 3);
    EXPECT_EQ(listed[0]["name"], "discrete");
    EXPECT_EQ(listed[1]["name"], "integrated");
    EXPECT_EQ(listed[2]["type"], "CPU");
}

TEST_F(Devices, TheNextOneDoesWhatTheDefaultCannot) {
    folder.save("mask.png",
                draw(scene().labels.format(), [](int x, int y, int) { return scene().alpha.value({x, y}); }));
    for (const std::string command :
         {"matte in/a.png --trimap in/a_trimap.png --quality fast --force --cutout ",
          "matte in/a.png --mask mask.png --force --alpha ", "resize in/a.png --size 50x40 --force "}) {
        ASSERT_EQ(run(folder, "flyaway-cli " + command + "plain.png --device Portable").status, 0);
        const Finished finished = with("closed uncompiling stalling", command + "next.png");
        ASSERT_EQ(finished.status, 0) << finished.err;
        EXPECT_TRUE(says(finished.err, {"from closed", "uncompiling could not compile", "clEnqueueNDRangeKernel"}));
        EXPECT_EQ(noticesIn(finished.err), 3);
        EXPECT_EQ(contentOf(folder / "next.png"), contentOf(folder / "plain.png"));
    }
}

TEST_F(Devices, OneThatWasAskedForIsNotLeft) {
    const Finished finished = with("uncompiling", "resize in/a.png out.png --size 50x40 --device uncompiling");
    EXPECT_EQ(finished.status, 1);
    EXPECT_TRUE(says(finished.err, {"could not compile"}));
}

TEST_F(Devices, ABatchLeavesABrokenOneOnceAndASmallOneOnlyForLargePhotos) {
    for (const std::string name : {"large1", "large2"}) {
        for (const auto& [suffix, picture] :
             {std::pair{".png", scene().photo}, {"_trimap.png", greyOf(scene().labels)}})
            folder.save("in/" + name + suffix,
                        queue().download(resize(queue(), queue().upload(picture), {1332, 1000}, {Filter::Nearest})));
    }
    folder.save("in/a.png", scene().photo.crop({100, 0, 200, 130}));
    folder.save("in/a_trimap.png", greyOf(scene().labels).crop({100, 0, 200, 130}));
    for (const auto& [role, notices] : {std::pair{"uncompiling", 1}, {"small", 2}}) {
        const Finished finished = with(role, std::string("batch in --trimaps in --quality fast --out ") + role);
        EXPECT_TRUE(says(finished.err, {"3 done"}));
        EXPECT_EQ(noticesIn(finished.err), notices) << finished.err;
    }
}

} // namespace
} // namespace flyaway::test
