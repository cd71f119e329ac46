// ImageMagick reads the PSD back.
#include "flyaway/export.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

TEST(Layers, AnotherReaderFindsThePhotoAndTheCutOutOverItsOwnBackground) {
    for (const auto& [channels, depth] : {std::pair{3, Depth::U8}, {3, Depth::U16}, {1, Depth::U8}}) {
        const Folder folder;
        const Picture photo = draw({scene().photo.size(), channels, depth}, [](int x, int y, int c) {
            return 0.9F * scene().photo.value({x, y}, c);
        });
        Pipeline pipeline({.photo = {photo}, .labels = scene().labels, .settings = {.trimap{sourceNamed("trimap")}}});
        Notices notices;
        exportOutputs(
            queue(), pipeline,
            std::array{OutputFile{Output::Layers, folder / "a.psd"}, OutputFile{Output::Cutout, folder / "cutout.png"}},
            notices);
        const auto read = [&](const std::string& arguments) {
            const Finished finished = run(folder, "convert " + arguments + (channels == 1 ? " pgm:read" : " ppm:read"));
            EXPECT_EQ(finished.status, 0) << finished.err;
            return readPhoto(folder / "read").pixels;
        };
        EXPECT_EQ(run(folder, "identify -format '%[label] %[compose],' 'a.psd[1,2]'").out, "Photo None,Cut-out Over,");
        EXPECT_EQ(largestDifference(read("'a.psd[1]'"), photo), 0);

        const Picture cutout = readPhoto(folder / "cutout.png").pixels;
        const auto alphaAt = [&](int x, int y) { return cutout.value({x, y}, photo.format().channels); };
        const Picture alpha = draw(photo.format(), [&](int x, int y, int) { return alphaAt(x, y); });
        const Picture colours = draw(photo.format(), [&](int x, int y, int c) {
            return (alphaAt(x, y) > 0 ? cutout : photo).value({x, y}, c);
        });
        const Picture onWhite = draw(photo.format(), [&](int x, int y, int c) {
            return 1 + alphaAt(x, y) * (cutout.value({x, y}, c) - 1);
        });
        EXPECT_EQ(largestDifference(read("'a.psd[2]' -alpha extract"), alpha), 0);
        EXPECT_EQ(largestDifference(read("'a.psd[2]' -alpha off"), colours), 0);
        EXPECT_LT(largestDifference(read("-define psd:alpha-unblend=off 'a.psd[0]' -alpha off"), onWhite), 0.004);
    }
}

} // namespace
} // namespace flyaway::test
