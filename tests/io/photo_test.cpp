#include <exiv2/image.hpp>

#include "flyaway/writer.hpp"
#include "io/boxes.hpp"
#include "io/colour_profile.hpp"
#include "io/vips.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

using vips::VImage;

std::string p3Profile() {
    size_t size = 0;
    const VImage tagged = toVips(scene().photo).icc_transform("p3");
    const auto* bytes = static_cast<const char*>(tagged.get_blob(VIPS_META_ICC_NAME, &size));
    return {bytes, size};
}

TEST(Files, LosslessTypesGiveBackEveryBit) {
    const Folder folder;
    Random random(15);
    for (const FileType& type : fileTypes()) {
        if (type.kind == FileType::Jpeg || type.kind == FileType::Psd) continue;
        for (const Depth depth : {Depth::U8, Depth::U16, Depth::F32}) {
            for (int channels = type.kind == FileType::Webp ? 3 : 1; channels <= 4 && type.nearestDepth(depth) == depth;
                 ++channels) {
                const Picture picture = draw({{21, 13}, channels, depth}, [&](int, int, int c) {
                    return c == channels - 1 && channels % 2 == 0 ? 1.F / static_cast<float>(1 << random.whole(0, 6))
                                                                  : random.uniform(0, depth == Depth::F32 ? 4 : 1);
                });
                // The content decides, whatever the name says.
                fs::rename(folder.save("Näme 猫" + std::string(type.extension), picture), folder / "WRONG.JPG");
                const Picture read = readPhoto(folder / "WRONG.JPG").pixels;
                EXPECT_EQ(read.format(), picture.format()) << type.name;
                EXPECT_EQ(largestDifference(read, picture), 0)
                    << type.name << " " << channels << " " << static_cast<int>(depth);
            }
        }
    }
}

TEST(Files, AllEightOrientationsComeOutUpright) {
    const Folder folder;
    Random random(16);
    const Picture upright = randomPicture({{5, 3}, 3, Depth::U8}, random);
    for (int orientation = 1; orientation <= 8; ++orientation) {
        const bool turned = orientation > 4;
        const bool flipX = orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
        const bool flipY = orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8;
        const Picture stored = draw({turned ? Size{3, 5} : Size{5, 3}, 3, Depth::U8}, [&](int x, int y, int c) {
            if (turned) std::swap(x, y);
            return upright.value({flipX ? 4 - x : x, flipY ? 2 - y : y}, c);
        });
        VImage image = toVips(stored);
        image.set(VIPS_META_ORIENTATION, orientation);
        // libvips gives a PNG EXIF only if it has some to start from.
        constexpr std::string_view noTags("Exif\0\0II*\0\x08\0\0\0\0\0\0\0\0\0", 20);
        vips_image_set_blob_copy(image.get_image(), VIPS_META_EXIF_NAME, noTags.data(), noTags.size());
        for (const char* name : {"a.tif", "a.png"}) {
            image.write_to_file((folder / name).c_str());
            const Photo photo = readPhoto(folder / name);
            EXPECT_EQ(largestDifference(photo.pixels, upright), 0) << name << orientation;
            savePicture(folder / "out.png", photo.pixels, photo.metadata);
            EXPECT_EQ(readPhoto(folder / "out.png").metadata.orientation, 1);
        }
    }
}

TEST(Files, AuthorshipCarriesOverAndPrivateTagsDoNot) {
    const Folder folder;
    savePicture(folder / "in.jpg", scene().photo,
                {.profile = p3Profile(), .resolutionX = 300 / 25.4, .resolutionY = 300 / 25.4});
    const auto tagged = Exiv2::ImageFactory::open((folder / "in.jpg").string());
    tagged->readMetadata();
    tagged->exifData()["Exif.Image.Copyright"] = "Rights reserved";
    tagged->exifData()["Exif.Photo.ExposureTime"] = Exiv2::URational(1, 250);
    tagged->exifData()["Exif.Photo.BodySerialNumber"] = "PRIVATE-SERIAL";
    tagged->exifData()["Exif.GPSInfo.GPSMapDatum"] = "PRIVATE-PLACE";
    tagged->xmpData()["Xmp.photoshop.City"] = "PRIVATE-CITY";
    const std::string thumbnail =
        contentOf(folder.save("small.jpg", scene().photo.crop({0, 0, 8, 8}))) + "PRIVATE-THUMBNAIL";
    Exiv2::ExifThumb(tagged->exifData())
        .setJpegThumbnail(reinterpret_cast<const Exiv2::byte*>(thumbnail.data()), std::ssize(thumbnail));
    tagged->writeMetadata();
    ASSERT_TRUE(
        says(contentOf(folder / "in.jpg"), {"PRIVATE-SERIAL", "PRIVATE-PLACE", "PRIVATE-CITY", "PRIVATE-THUMBNAIL"}));

    const Photo photo = readPhoto(folder / "in.jpg");
    for (const std::string name : {"out.png", "out.jpg", "out.tif", "out.webp", "out.jxl"}) {
        savePicture(folder / name, photo.pixels, photo.metadata);
        const std::string bytes = contentOf(folder / name);
        EXPECT_FALSE(bytes.contains("PRIVATE")) << name;
        EXPECT_TRUE(bytes.contains("Rights reserved")) << name;
        const Metadata kept = readPhoto(folder / name).metadata;
        EXPECT_EQ(kept.profile, photo.metadata.profile) << name;
        if (name != "out.jxl") { // It holds no resolution.
            EXPECT_NEAR(kept.resolutionX * 25.4, 300, 0.5) << name;
        }
        EXPECT_EQ(kept.exif, photo.metadata.exif) << name;
    }
    const std::string jxl = contentOf(folder / "out.jxl");
    const auto boxes = boxesIn(jxl);
    EXPECT_EQ(std::ranges::count(boxes, "Exif", &Box::type), 1);
    EXPECT_EQ(std::ranges::count(boxes, "brob", &Box::type), 0);
}

TEST(Files, CmykLabAndOldFormatsKeepTheirColours) {
    const Folder folder;
    const Picture muted = draw({{8, 8}, 3, Depth::U8}, [](int, int, int c) { return c == 0 ? 0.7F : 0.4F; });
    toVips(muted).icc_transform("cmyk").write_to_file((folder / "cmyk.tif").c_str());
    toVips(muted).colourspace(VIPS_INTERPRETATION_LABS).write_to_file((folder / "lab.tif").c_str());
    toVips(muted).write_to_file((folder / "a.avif[Q=95]").c_str());
    for (const char* name : {"cmyk.tif", "lab.tif", "a.avif"})
        EXPECT_LT(largestDifference(readPhoto(folder / name).pixels, muted), 0.03) << name;
    EXPECT_NEAR(readPhoto(folder.write("ten.pgm", "P2 2 1 1023\n1023 341\n")).pixels.value({1, 0}), 1.0 / 3, 1e-4);

    using namespace std::string_literals;
    const std::string bmp = "BM\x3e\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\1\0\0\0\2\0\0\0\1\0\x18\0"s +
                            std::string(24, '\0') + "\1\2\3\0\4\5\6\0"s;
    EXPECT_EQ(readPhoto(folder.write("a.bmp", bmp)).pixels.samples<uint8_t>()[0], 6);
    EXPECT_TRUE(says(errorOf([&] { readPhoto(folder.write("cut.bmp", bmp.substr(0, 59))); }), {"cut.bmp", "cut off"}));
}

TEST(Files, ACutOffOrDamagedFileIsAnError) {
    const Folder folder;
    const Picture floats = draw(scene().photo.format().with(Depth::F32),
                                [](int x, int y, int c) { return scene().photo.value({x, y}, c); });
    toVips(scene().photo).write_to_file((folder / "a.ppm").c_str());
    for (const std::string name : {"a.png", "a.jpg", "a.tif", "a.webp", "a.jxl", "a.exr", "a.ppm"}) {
        if (name != "a.ppm") folder.save(name, name == "a.exr" ? floats : scene().photo);
        const std::string whole = contentOf(folder / name);
        for (const size_t length : {size_t{0}, size_t{20}, whole.size() / 2, whole.size() * 9 / 10}) {
            EXPECT_TRUE(says(errorOf([&] { readPhoto(folder.write("cut-" + name, whole.substr(0, length))); }),
                             {"cut-" + name}))
                << length;
        }
    }
    for (const std::string name : {"a.png", "a.jpg"}) {
        std::string bytes = contentOf(folder / name);
        bytes.erase(bytes.size() / 2, 3000);
        EXPECT_TRUE(says(errorOf([&] { readPhoto(folder.write(name + ".bad", bytes)); }), {"damaged"})) << name;
    }
    std::string quirky = contentOf(folder / "a.jpg");
    quirky.insert(quirky.size() - 2, std::string(40, '\0')).insert(quirky.find("\xff\xdb"), "odd");
    EXPECT_EQ(
        largestDifference(readPhoto(folder.write("quirky.jpg", quirky)).pixels, readPhoto(folder / "a.jpg").pixels), 0);
}

TEST(Files, OnlyKnownFormatsWithinTheLimitsAreOpened) {
    const Folder folder;
    EXPECT_TRUE(
        says(errorOf([&] {
                 readPhoto(folder.write("a.png", R"(<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>)"));
             }),
             {"not a picture"}));
    EXPECT_TRUE(
        says(errorOf([&] { readPhoto(folder.write("huge.pgm", "P2 60000 60000 255\n0")); }), {"60000x60000", "limit"}));
    EXPECT_TRUE(says(errorOf([&] { readPhoto(folder / "absent.png"); }), {"absent.png", "No such file"}));
    EXPECT_TRUE(says(errorOf([&] { folder.save("cut.jpg", WritablePicture(Format{{2, 2}, 4, Depth::U8})); }),
                     {"transparency", ".png"}));
}

TEST(Files, AChangedFileIsReadAfreshAndAnUncommittedOneLeavesNoTrace) {
    const Folder folder;
    for (const float value : {0.F, 1.F})
        EXPECT_EQ(readPhoto(folder.save("a.png", draw({{2, 2}, 1, Depth::U8}, [&](int, int, int) { return value; })))
                      .pixels.value({}),
                  value);
    const std::string old = contentOf(folder / "a.png");
    {
        const PendingFile file(folder / "a.png");
        folder.write(file.path(), "half");
        folder.write(".flyaway-1.part", "left by a kill");
        PendingFile::sweep(folder.path());
        EXPECT_EQ(folder.files().size(), 2);
    }
    EXPECT_EQ(folder.files(), std::vector<std::string>{"a.png"});
    EXPECT_EQ(contentOf(folder / "a.png"), old);
}

} // namespace
} // namespace flyaway::test
