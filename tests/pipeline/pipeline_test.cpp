#include <cmath>

#include "editing/painting.hpp"
#include "flyaway/convert.hpp"
#include "flyaway/export.hpp"
#include "flyaway/preset.hpp"
#include "flyaway/project.hpp"
#include "flyaway/settings_table.hpp"
#include "io/archive.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

Document furry() {
    return {.photo = {scene().photo}, .labels = scene().labels, .settings = {.trimap{sourceNamed("trimap")}}};
}

/// A red square from 40 to 80 on blue, with its matte.
Document square() {
    Document document = Document::of({draw({{120, 120}, 3, Depth::U8}, [](int x, int y, int c) {
        return c == (Rect{40, 40, 80, 80}.contains({x, y}) ? 0 : 2) ? 1.F : 0.F;
    })});
    document.matte = draw({{120, 120}}, [&](int x, int y, int) { return document.photo.pixels.value({x, y}); });
    document.settings.trimap.source = sourceNamed("matte");
    return document;
}

Picture alphaOf(const Document& document) {
    return queue().download(Pipeline(document).alpha(queue()));
}

Photo exported(const Document& document, Output output, const std::string& name = "out.png") {
    const Folder folder;
    Pipeline pipeline(document);
    Notices notices;
    exportOutputs(queue(), pipeline, std::array{OutputFile{output, folder / name}}, notices);
    return readPhoto(folder / name);
}

TEST(Pipeline, AStageRunsAgainOnlyWhenItsInputsChange) {
    Document document = furry();
    Pipeline pipeline(document);
    const Image matte = pipeline.matte(queue());
    const Image cutout = pipeline.cutout(queue());
    document.settings.backdrop.shadow = 0.5F;
    pipeline.setDocument(document);
    EXPECT_EQ(pipeline.cutout(queue()), cutout);
    document.settings.edge.feather = 2;
    pipeline.setDocument(document);
    EXPECT_NE(pipeline.cutout(queue()), cutout);
    EXPECT_EQ(pipeline.matte(queue()), matte);
    EXPECT_EQ(largestDifference(queue().download(pipeline.composite(queue())),
                                queue().download(Pipeline(document).composite(queue()))),
              0);
}

TEST(Pipeline, ACopySharesTheResultsAndGoesItsOwnWay) {
    Document document = furry();
    Pipeline first(document);
    const Image cutout = first.cutout(queue());
    std::vector<std::string> ran;
    Queue watched(queue().device());
    watched.watchStages([&](std::string_view name, const std::function<void()>& work) {
        ran.emplace_back(name);
        work();
    });
    Pipeline second = first;
    document.settings.cleanColours = false;
    second.setDocument(document);
    EXPECT_NE(second.cutout(watched), cutout);
    EXPECT_EQ(first.cutout(watched), cutout);
    EXPECT_EQ(ran, std::vector<std::string>{"foreground"});
}

TEST(Pipeline, RefusesLabelsThatDoNotFitThePhoto) {
    Document document = furry();
    for (const Picture& wrong : {Picture(), scene().labels.crop({0, 0, 50, 50}), scene().alpha, scene().photo}) {
        document.setTrimap(wrong);
        EXPECT_TRUE(says(errorOf([&] { alphaOf(document); }), {"labels", "size"}));
    }
}

TEST(Export, OneOutputIsSavedButNotOverThePhoto) {
    const Folder folder;
    Document document = square();
    document.photo = readPhoto(folder.save("photo.png", document.photo.pixels));
    saveOutput(queue(), document, Output::Alpha, folder.write("alpha.png", "old"));
    EXPECT_EQ(largestDifference(readPhoto(folder / "alpha.png").pixels, document.matte), 0);
    EXPECT_TRUE(
        says(errorOf([&] { saveOutput(queue(), document, Output::Alpha, folder / "./photo.png"); }), {"input"}));
}

TEST(Pipeline, ALinearOrHdrPhotoMattesAsWellAsItsEightBitVersion) {
    const Picture light = queue().download(decodeLight(queue(), queue().upload(scene().photo)));
    Document inLight = furry();
    inLight.settings.blend = BlendSpace::Linear;
    EXPECT_LT(largestDifference(exported(furry(), Output::Alpha, "alpha.exr").pixels, alphaOf(inLight)), 1e-3);
    EXPECT_GT(largestDifference(alphaOf(furry()), alphaOf(inLight)), 0.05);
    for (const float gain : {1.F, 30.F}) {
        Document document = furry();
        document.photo = {draw(light.format(), [&](int x, int y, int c) { return gain * light.value({x, y}, c); }),
                          {.linear = true}};
        EXPECT_LT(sad(alphaOf(document), scene().alpha), 1.1 * sad(alphaOf(inLight), scene().alpha));
        EXPECT_EQ(exported(document, Output::Cutout, "out.exr").pixels.value({166, 160}),
                  gain * light.value({166, 160}));
    }
    EXPECT_NEAR(exported(furry(), Output::Cutout, "out.exr").pixels.value({166, 160}), light.value({166, 160}), 1e-5);
}

TEST(Edge, EachSettingDoesWhatItSays) {
    const auto with = [](const EdgeSettings& edge, Point at, const std::function<void(Document&)>& prepare = {}) {
        Document document = square();
        document.settings.edge = edge;
        if (prepare) prepare(document);
        return alphaOf(document).value(at);
    };
    EXPECT_EQ(with({.shift = 5}, {35, 60}) - with({.shift = 5}, {34, 60}), 1);
    EXPECT_EQ(with({.shift = -5}, {45, 60}) - with({.shift = -5}, {44, 60}), 1);
    EXPECT_NEAR(with({.feather = 4}, {43, 60}), 0.5 + std::erf(3.5 / 4 / std::numbers::sqrt2) / 2, 0.002);
    EXPECT_EQ(with({.feather = 4}, {60, 60}), 1);
    EXPECT_NEAR(with({.feather = 4, .contrast = 2}, {40, 60}) - 0.5, 2 * (with({.feather = 4}, {40, 60}) - 0.5), 1e-5);
    EXPECT_NEAR(with({.feather = 4, .blackPoint = 0.2F, .whitePoint = 0.7F}, {40, 60}),
                (with({.feather = 4}, {40, 60}) - 0.2) / 0.5, 1e-5);
    EXPECT_EQ(with({.smooth = 5}, {40, 40}) + with({.smooth = 5}, {37, 60}), 0);
    EXPECT_EQ(with({.smooth = 5}, {42, 60}), 1);
    EXPECT_EQ(with({.invert = true}, {5, 5}), 1);
    EXPECT_EQ(with({.expression = "a / 4 + photo.r / 2"}, {60, 60}), 0.75);
    const auto blemish = [](Document& document) {
        setSample<float>(document.matte, {10, 10}, 0.6F);
        setSample<float>(document.matte, {60, 60}, 0.2F);
    };
    EXPECT_EQ(with({.specks = 9}, {10, 10}, blemish), 0);
    EXPECT_EQ(with({.specks = 9}, {60, 60}, blemish), 0.2F);
    EXPECT_EQ(with({.holes = 1e5F}, {60, 60}, blemish), 1);
    EXPECT_EQ(with({.holes = 1e5F}, {5, 5}, blemish), 0);
}

TEST(TouchUps, ChangeOnlyWhereTheyAreAndSurviveANewSolve) {
    Document document = furry();
    const Picture plain = alphaOf(document);
    const auto plane = [&](float left, float right) {
        return draw(document.labels.format(), [=](int x, int, int) {
            return x < 20 ? left : x > 166 ? right : 128.F / 255;
        });
    };
    document.tone = plane(1, 128.F / 255);
    document.hardness = plane(0, 1);
    const Picture touched = alphaOf(document);
    EXPECT_EQ(largestDifference(touched.crop({20, 0, 166, 250}), plain.crop({20, 0, 166, 250})), 0);
    const auto softPixels = [](const Picture& alpha) {
        const Picture right = alpha.crop({167, 0, 333, 250});
        return std::ranges::count_if(right.samples<float>(), [](float a) { return a > 0.01F && a < 0.99F; });
    };
    EXPECT_LT(softPixels(touched), softPixels(plain) / 4);
    document.settings.quality = Quality::Fast;
    EXPECT_EQ(alphaOf(document).value({5, 5}), 1);
}

TEST(Composite, BackdropsShadowsAndBlending) {
    Document document = square();
    const auto at = [&](Point pixel, int channel) {
        return exported(document, Output::Composite).pixels.value(pixel, channel);
    };
    for (const BackdropKind kind : {BackdropKind::Blur, BackdropKind::Lens}) {
        document.settings.backdrop = {.kind = kind, .blur = 10};
        EXPECT_EQ(at({39, 60}, 0), 0) << "the subject bleeds into the blur";
        EXPECT_EQ(at({39, 60}, 2), 1);
    }
    document.settings.backdrop = {.shadow = 0.5F, .shadowBlur = 1, .shadowX = 20, .shadowY = 0};
    EXPECT_NEAR(at({90, 60}, 1), 0.5, 0.003);
    EXPECT_EQ(at({30, 60}, 1), 1);
    document.settings.backdrop = {.kind = BackdropKind::Picture};
    document.backdrop = {
        draw({{90, 30}, 1, Depth::U8}, [](int x, int, int) { return x / 20 == 0 || x / 20 == 4 ? 0.F : 0.4F; })};
    EXPECT_EQ(at({0, 0}, 1), 0.4F);

    document.photo.pixels = draw(document.photo.pixels.format(), [](int, int, int) { return 0.F; });
    document.settings.backdrop = {};
    document.settings.edge.expression = "a / 2";
    EXPECT_NEAR(at({60, 60}, 1), 0.5, 0.005);
    document.settings.blend = BlendSpace::Linear;
    EXPECT_NEAR(at({60, 60}, 1), 0.735, 0.005);
}

TEST(Export, CropsScalesAndCentres) {
    Document document = square();
    document.settings.output = {.crop = Crop::Subject, .margin = 50};
    const Picture cropped = exported(document, Output::Cutout).pixels;
    EXPECT_EQ(cropped.size(), (Size{140, 140}));
    EXPECT_EQ(cropped.value({50, 50}, 3) - cropped.value({49, 50}, 3), 1);
    document.settings.output = {.depth = ExportDepth::Sixteen, .size = {60, 500}};
    EXPECT_EQ(exported(document, Output::Alpha).pixels.format(), (Format{{60, 60}, 1, Depth::U16}));
    EXPECT_EQ(exported(document, Output::Trimap).pixels.format(), document.labels.format());

    document.settings.output = {.crop = Crop::Canvas, .canvas = {400, 200}, .fill = 50};
    const Picture shop = exported(document, Output::Composite).pixels;
    const Picture expected = draw({{400, 200}, 3, Depth::U8}, [&](int x, int y, int c) {
        const Rect subject{150, 50, 250, 150};
        return subject.grown(-5).contains({x, y})  ? (c == 0 ? 1.F : 0.F)
               : subject.grown(5).contains({x, y}) ? shop.value({x, y}, c)
                                                   : 1.F;
    });
    EXPECT_EQ(largestDifference(shop, expected), 0);
}

TEST(Export, ACanvasIsMadeAtItsOwnScale) {
    // At the photo's scale it would be 30,000 pixels a side.
    const Size size{3000, 8};
    Document document = Document::of({draw({size, 3, Depth::U8}, [](int, int, int c) { return c == 0 ? 1.F : 0.F; })});
    document.matte = draw({size}, [](int, int, int) { return 1.F; });
    document.settings.trimap.source = sourceNamed("matte");
    document.settings.output = {.crop = Crop::Canvas, .canvas = {300, 300}, .fill = 10};
    const Picture alpha = exported(document, Output::Alpha).pixels;
    EXPECT_NEAR(alpha.value({150, 149}) + alpha.value({150, 150}), 0.08, 0.012);
    EXPECT_EQ(alpha.value({130, 150}), 0);
    document.backdrop = {draw({{5, 5}, 3, Depth::U8}, [](int, int, int) { return 1.F; })};
    for (const BackdropKind kind : {BackdropKind::Colour, BackdropKind::Picture, BackdropKind::Lens}) {
        document.settings.backdrop = {.kind = kind, .shadow = 0.5F};
        EXPECT_EQ(exported(document, Output::Composite).pixels.size(), alpha.size());
    }
    for (const Output output : {Output::Cutout, Output::Foreground})
        EXPECT_EQ(exported(document, output).pixels.value({150, 150}), 1);

    // A shadow's lengths are still in photo pixels.
    document = square();
    document.settings.backdrop = {.shadow = 0.5F, .shadowBlur = 1, .shadowX = 80, .shadowY = 0};
    document.settings.output = {.crop = Crop::Canvas, .canvas = {200, 200}, .fill = 10};
    const Picture shaded = exported(document, Output::Composite).pixels;
    EXPECT_NEAR(shaded.value({140, 100}, 1), 0.5, 0.003);
    EXPECT_EQ(shaded.value({120, 100}, 1) + shaded.value({160, 100}, 1), 2);
}

TEST(Composite, APixelThatIsNoNumberSpoilsNoOther) {
    Document document = square();
    const Picture sound =
        draw({{120, 120}, 3}, [&](int x, int y, int c) { return document.photo.pixels.value({x, y}, c); });
    document.settings.backdrop = {.kind = BackdropKind::Lens};
    document.settings.edge.feather = 1;
    document.photo = {sound, {.linear = true}};
    const Picture expected = exported(document, Output::Composite, "out.exr").pixels;
    for (const float wrong : {NAN, INFINITY}) {
        document.photo.pixels = sound;
        setSample<float>(document.photo.pixels, {3 * 21 + 2, 10}, wrong);
        EXPECT_LT(largestDifference(exported(document, Output::Composite, "out.exr").pixels, expected), 1e-3) << wrong;
    }
}

TEST(Leaks, NoOutputDependsOnColoursUnderAlphaZero) {
    Random random(18);
    const auto hiding = [&](const Picture& picture, bool secret) {
        return draw(picture.format().withChannels(4), [&](int x, int y, int c) {
            if (x > 50 && y > 20) return c == 3 ? 1.F : picture.value({x, y}, c);
            return c < 3 && secret ? random.uniform(0, 1) : 0.F;
        });
    };
    const auto result = [&](bool secret, Output output, BackdropKind kind) {
        Document document = square();
        document.backdrop = {hiding(document.photo.pixels, secret)};
        document.photo = {hiding(document.photo.pixels, secret)};
        document.settings.edge.feather = 2;
        document.settings.backdrop = {.kind = kind, .colour = {0, 255, 0}, .blur = 3};
        return exported(document, output).pixels;
    };
    for (const Output output : {Output::Cutout, Output::Foreground})
        EXPECT_EQ(largestDifference(result(true, output, {}), result(false, output, {})), 0);
    EXPECT_GT(result(true, Output::Foreground, {}).value({45, 60}), 0.7) << "the subject's red is carried on";
    for (const BackdropKind kind : {BackdropKind::Picture, BackdropKind::Blur, BackdropKind::Lens}) {
        const Picture composite = result(true, Output::Composite, kind);
        EXPECT_EQ(largestDifference(composite, result(false, Output::Composite, kind)), 0);
        EXPECT_EQ(composite.value({10, 60}, 1) - composite.value({10, 60}, 2), 1) << "the colour shows through";
        EXPECT_EQ(composite.value({110, 110}, 2), 1);
    }
}

TEST(Leaks, ScalingAndRoundingLeaveNoColourUnderAlphaZero) {
    const auto hidden = [](const Picture& cutout) {
        int count = 0;
        for (int y = 0; y < cutout.size().height; ++y) {
            for (int x = 0; x < cutout.size().width; ++x) {
                for (int c = 0; c < 3; ++c)
                    count += cutout.value({x, y}, 3) == 0 && cutout.value({x, y}, c) != 0 ? 1 : 0;
            }
        }
        return count;
    };
    Document document = furry();
    for (const Size size : {Size{100, 100}, Size{700, 700}}) {
        document.settings.output.size = size;
        EXPECT_EQ(hidden(exported(document, Output::Cutout).pixels), 0);
    }
    document.photo = {queue().download(convert(queue(), queue().upload(scene().photo), 3, Depth::U16))};
    document.settings.output = {};
    document.settings.edge.feather = 3;
    Notices notices;
    const Image deep = Pipeline(document).cutout(queue());
    EXPECT_EQ(hidden(deliver(queue(), "a.webp", deep, {}, {}, notices).pixels), 0);
}

TEST(Leaks, AProjectLeavesOutABackdropThatItDoesNotUse) {
    const Folder folder;
    Document document = square();
    document.backdrop = {scene().photo};
    const PendingFile file(folder / "a.flyaway");
    writeProject(file, document);
    EXPECT_EQ(Archive(file.path()).read("backdrop", 1U << 30U), nullptr);
}

TEST(Export, WritesAllOutputsOrNone) {
    const Folder folder;
    Pipeline pipeline(square());
    Notices notices;
    const std::array files{OutputFile{Output::Alpha, folder / "a.png"},
                           OutputFile{Output::Cutout, folder / "absent/b.png"}};
    EXPECT_TRUE(says(errorOf([&] { exportOutputs(queue(), pipeline, files, notices); }), {"absent/b.png"}));
    EXPECT_TRUE(folder.files().empty());
}

TEST(Settings, EveryOneSurvivesJsonAndRefusesWhatIsOutOfRange) {
    for (const Setting& setting : settingsTable()) {
        Settings changed;
        const std::array<Setting::Value, 6> values{setting.get({}) != Setting::Value(true),
                                                   setting.range.low / 3 + setting.range.high * 2 / 3,
                                                   "",
                                                   "1 - a",
                                                   "#102030",
                                                   "7x9"};
        const Setting::Value other =
            setting.choices.empty()
                ? values.at(static_cast<size_t>(setting.kind))
                : setting.choices[setting.get({}) == Setting::Value(setting.choices[0].name) ? 1 : 0].name;
        setting.set(changed, other);
        EXPECT_NE(changed, Settings()) << setting.key;
        EXPECT_EQ(settingsFromJson(settingsToJson(changed)), changed) << setting.key;
        EXPECT_TRUE(
            says(errorOf([&] { settingsFromJson("{\"" + setting.key + "\": 1e9}"); }), {setting.key, "expected"}));
    }
}

TEST(Project, KeepsTheWholeDocumentAfterThePhotoHasGone) {
    const Folder folder;
    Random random(17);
    Document document = furry();
    document.photo = readPhoto(folder.save("photo.jpg", scene().photo));
    document.backdrop = readPhoto(folder.save("backdrop.png", scene().photo.crop({0, 0, 9, 9})));
    for (const auto plane : {&Document::tone, &Document::hardness, &Document::mask})
        document.*plane = randomPicture(document.labels.format(), random);
    document.matte = scene().alpha;
    document.settings.edge.feather = 1.7F;
    document.settings.backdrop.kind = BackdropKind::Picture;
    PendingFile file(folder / "a.flyaway");
    writeProject(file, document);
    file.commit();
    fs::remove(folder / "photo.jpg");

    const Document read = openDocument(folder / "a.flyaway");
    EXPECT_EQ(*read.photo.bytes, *document.photo.bytes);
    EXPECT_EQ(read.settings, document.settings);
    EXPECT_EQ(largestDifference(read.mask, document.mask) + largestDifference(read.matte, document.matte), 0);
    EXPECT_EQ(largestDifference(exported(read, Output::Composite).pixels, exported(document, Output::Composite).pixels),
              0);
}

TEST(Project, VersionOneOpensForGood) {
    const Document document = readProject(SOURCE_FOLDER "/tests/data/version1.flyaway");
    EXPECT_EQ(document.size(), (Size{96, 72}));
    EXPECT_EQ(document.settings, (Settings{.trimap{sourceNamed("trimap")},
                                           .quality = Quality::Fast,
                                           .edge{.feather = 0.5F},
                                           .backdrop{.kind = BackdropKind::Picture}}));
    EXPECT_EQ(document.backdrop.pixels.size(), (Size{96, 72}));
    EXPECT_EQ(alphaOf(document).value({48, 40}) - alphaOf(document).value({2, 2}), 1);
}

TEST(Project, NewerDamagedAndOversizedOnesAreRefused) {
    const Folder folder;
    const Bytes photo = encodeLosslessly(scene().photo);
    const auto refusal = [&](const std::string& manifest, const Bytes& labels) {
        PendingFile file(folder / "a.flyaway");
        writeArchive(file, {{"project.json", std::make_shared<std::string>(manifest)},
                            {"photo", photo},
                            {"labels", labels},
                            {"../escape", photo}});
        file.commit();
        return errorOf([&] { readProject(file.target()); });
    };
    const Bytes labels = encodeLosslessly(scene().labels);
    const std::string good = R"({"format": "flyaway", "version": 1, "settings": {}})";
    EXPECT_TRUE(says(refusal(R"({"format": "flyaway", "version": 3})", labels), {"newer"}));
    EXPECT_TRUE(says(refusal(std::string(100'000, '['), labels), {"damaged"}));
    EXPECT_TRUE(says(refusal(good + std::string(2 << 20, ' '), labels), {"limit"}));
    EXPECT_TRUE(says(refusal(good, photo), {"labels"}));
    EXPECT_TRUE(says(refusal(good, encodeLosslessly(greyOf(scene().labels))), {"labels"}));
    EXPECT_EQ(refusal(good, labels), "no error");
    EXPECT_FALSE(fs::exists(folder.path().parent_path() / "escape"));
    std::string bytes = contentOf(folder / "a.flyaway");
    EXPECT_TRUE(says(errorOf([&] { openDocument(folder.write("cut.flyaway", bytes.substr(0, bytes.size() / 2))); }),
                     {"cut.flyaway", "damaged"}));
    bytes[bytes.size() * 3 / 4] ^= 1;
    EXPECT_TRUE(says(errorOf([&] { openDocument(folder.write("flipped.flyaway", bytes)); }), {"damaged"}));
}

} // namespace
} // namespace flyaway::test
