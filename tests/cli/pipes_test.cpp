#include "flyaway/photo.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

class Pipes : public testing::Test {
protected:
    Pipes() {
        folder.save("photo.png", scene().photo);
        folder.save("trimap.png", greyOf(scene().labels));
        fs::create_directory(folder / "temporary");
    }

    Finished shell(const std::string& command) const { return run(folder, "export TMPDIR=$PWD/temporary; " + command); }

    Folder folder;
};

TEST_F(Pipes, GiveTheSameBytesAsFiles) {
    const auto expectSame = [&](const std::string& piped, const std::string& plain, const std::string& name) {
        const Finished finished = shell(piped + " | cat > piped && flyaway-cli " + plain + " " + name);
        EXPECT_EQ(finished.status, 0) << finished.err;
        EXPECT_GT(contentOf(folder / name).size(), 500);
        EXPECT_TRUE(contentOf(folder / "piped") == contentOf(folder / name)) << piped;
    };
    const std::string matte = "matte photo.png --trimap trimap.png ";
    expectSame("cat photo.png | flyaway-cli matte - --trimap trimap.png --cutout -", matte + "--cutout", "a.png");
    expectSame("flyaway-cli matte photo.png --trimap - --alpha - --format tif < trimap.png", matte + "--alpha",
               "b.tif");
    expectSame("flyaway-cli " + matte + "--layers -", matte + "--layers", "c.psd");
    expectSame("cat photo.png | flyaway-cli resize - - --size 90x60 --format jpg", "resize --size 90x60 photo.png",
               "d.jpg");
    expectSame("cat photo.png | flyaway-cli filter - - --gaussian 2", "filter --gaussian 2 photo.png", "e.png");
    EXPECT_FALSE(fs::exists(folder / "-"));
    EXPECT_TRUE(fs::is_empty(folder / "temporary"));
}

TEST_F(Pipes, CarryNothingButThePicture) {
    const auto expectRefusal = [&](const std::string& command, std::initializer_list<std::string_view> parts) {
        const Finished finished = shell(command);
        EXPECT_NE(finished.status, 0) << command;
        EXPECT_EQ(finished.out, "");
        EXPECT_TRUE(says(finished.err, parts));
    };
    const std::string matte = "flyaway-cli matte photo.png --trimap trimap.png ";
    expectRefusal(matte + "--cutout - --json", {"--json"});
    expectRefusal(matte + "--cutout - --alpha -", {"one picture"});
    expectRefusal(matte + "--cutout - --format jpg", {"standard output", "JPEG"});
    expectRefusal(matte + "--cutout a.png --format tif", {"--format"});
    expectRefusal(matte + "--cutout - > /dev/full", {"standard output", "No space"});
    expectRefusal("flyaway-cli matte - --mask - --cutout a.png < photo.png", {"Only one"});
    expectRefusal("head -c 999 photo.png | flyaway-cli resize - - --size 9x9", {"standard input"});
    expectRefusal("flyaway-cli resize - - --size 9x9 < /dev/null", {"standard input", "empty"});
    EXPECT_TRUE(fs::is_empty(folder / "temporary"));
}

TEST_F(Pipes, NeverLeadToATerminal) {
    const auto onTerminal = [&](const std::string& command) {
        return shell("script -qec '" + command + "' /dev/null < /dev/null");
    };
    EXPECT_TRUE(says(onTerminal("flyaway-cli resize photo.png - --size 9x9").out, {"output is a terminal"}));
    EXPECT_TRUE(says(onTerminal("flyaway-cli resize - a.png --size 9x9").out, {"input is a terminal"}));
}

} // namespace
} // namespace flyaway::test
