// ImageMagick reads the PSD back.
#include <cmath>
#include <numeric>

#include "flyaway/export.hpp"
#include "io/psd.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

TEST(Layers, AnotherReaderFindsThePhotoAndTheCutOutOverItsOwnBackground) {
    for (const auto& [channels, depth] : {std::pair{3, Depth::U8}, {3, Depth::U16}, {1, Depth::U8}}) {
        const Folder folder;
        const Picture photo = draw({scene().photo.size(), channels, depth},
                                   [](int x, int y, int c) { return 0.9F * scene().photo.value({x, y}, c); });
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
        EXPECT_EQ(run(folder, "identify -format '%[label] %[compose],' 'a.psd[1-9]'").out,
                  "Photo None,Backdrop Over,Cut-out Over,");
        EXPECT_EQ(largestDifference(read("'a.psd[1]'"), photo), 0);

        const Picture cutout = readPhoto(folder / "cutout.png").pixels;
        const auto alphaAt = [&](int x, int y) { return cutout.value({x, y}, photo.format().channels); };
        const Picture alpha = draw(photo.format(), [&](int x, int y, int) { return alphaAt(x, y); });
        const Picture colours = draw(
            photo.format(), [&](int x, int y, int c) { return (alphaAt(x, y) > 0 ? cutout : photo).value({x, y}, c); });
        const Picture onWhite = draw(
            photo.format(), [&](int x, int y, int c) { return 1 + alphaAt(x, y) * (cutout.value({x, y}, c) - 1); });
        EXPECT_EQ(largestDifference(read("'a.psd[3]' -alpha extract"), alpha), 0);
        EXPECT_EQ(largestDifference(read("'a.psd[3]' -alpha off"), colours), 0);
        EXPECT_LT(largestDifference(read("'a.psd[0]'"), onWhite), 0.004);
    }
}

TEST(Layers, OfALargePictureKeepTheirRowsInOrder) {
    const Folder folder;
    WritablePicture samples(Format{{3000, 750}, 1, Depth::U16});
    std::iota(samples.samples<uint16_t>().begin(), samples.samples<uint16_t>().end(), 0);
    const Picture photo = std::move(samples);
    PendingFile file(folder / "a.psd");
    writePsd(file, std::array{PsdLayer{"Photo", photo}}, {photo});
    file.commit();
    ASSERT_EQ(run(folder, "convert 'a.psd[1]' pgm:read").status, 0);
    EXPECT_TRUE(std::ranges::equal(readPhoto(folder / "read").pixels.samples<uint16_t>(), photo.samples<uint16_t>()));
}

TEST(Layers, AnotherReaderMixesThemToTheMergedPictureWhichIsTheComposite) {
    for (const auto& [channels, depth] : {std::pair{3, Depth::U8}, {3, Depth::U16}, {1, Depth::U8}}) {
        const Folder folder;
        Document document{.photo = {draw({scene().photo.size(), channels, depth},
                                         [](int x, int y, int c) { return 0.9F * scene().photo.value({x, y}, c); })},
                          .backdrop = {scene().photo}};
        document.labels = makeLabels(document.size());
        document.matte = draw({document.size()}, [](int x, int y, int) {
            return std::clamp(12 - std::hypot(static_cast<float>(x - 160), static_cast<float>(y - 120)) / 8, 0.F, 1.F);
        });
        document.settings = {
            .trimap{Source::Matte},
            .backdrop{.kind = BackdropKind::Picture, .shadow = 0.4F, .contactShadow = 0.8F, .picture{.scale = 80}},
            .output{.crop = Crop::Canvas, .canvas{301, 260}, .fill = 60, .subject{.x = 5}},
            .outline{4, {255, 200, 0}}};
        saveOutput(queue(), document, Output::Layers, folder / "a.psd");
        saveOutput(queue(), document, Output::Composite, folder / "a.png");
        const auto read = [&](const std::string& arguments) {
            const Finished finished = run(folder, "convert " + arguments + " ppm:read");
            EXPECT_EQ(finished.status, 0) << finished.err;
            return readPhoto(folder / "read").pixels;
        };
        EXPECT_EQ(run(folder, "identify -format '%[label] %[compose],' 'a.psd[1-9]'").out,
                  "Photo None,Backdrop Over,Shadow Over,Outline Over,Cut-out Over,");
        const Picture composite = readPhoto(folder / "a.png").pixels;
        EXPECT_EQ(largestDifference(read("'a.psd[0]'"), composite), 0);
        // Each of the four layers is rounded.
        EXPECT_LT(largestDifference(read("'a.psd[2-5]' -flatten"), composite), depth == Depth::U8 ? 2.5 / 255 : 1e-4);
        EXPECT_GT(largestDifference(read("'a.psd[2,4,5]' -flatten"), composite), 0.2);
    }
}

} // namespace
} // namespace flyaway::test
