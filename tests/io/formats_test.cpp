#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>

#include "base/parallel.hpp"
#include "io/made_files.hpp"
#include "io/vips.hpp"

namespace flyaway::test {
namespace {

using namespace std::string_literals;

std::string saved(const vips::VImage& image, const std::string& suffix) {
    void* data = nullptr;
    size_t size = 0;
    image.write_to_buffer(suffix.c_str(), &data, &size);
    const std::unique_ptr<void, decltype(&g_free)> owner(data, g_free);
    return {static_cast<const char*>(data), size};
}

TEST(Formats, AWholeJpegNeedsNoEndMarkerAndAPartOfOneIsRefused) {
    Random random(3);
    std::string trailer = "Image_UTC_Data";
    for (int i = 0; i < 5000; ++i) trailer += static_cast<char>(random.whole(0, 255));
    for (const char* kind : {".jpg", ".jpg[interlace]", ".jpg[restart-interval=4]"}) {
        const std::string whole = saved(toVips(scene().photo), kind);
        const Picture expected = fromVips(vips::VImage::new_from_buffer(whole, ""));
        const std::string open = whole.substr(0, whole.size() - 2);
        for (const std::string& bytes : {whole, open, open + trailer, whole + trailer, open + whole})
            EXPECT_EQ(largestDifference(decoded(bytes).pixels, expected), 0) << kind;
        const std::string most = whole.substr(0, whole.size() * 9 / 10);
        for (const std::string& bytes :
             {most, most + std::string(whole.size(), '\0'), whole.substr(0, whole.rfind("\xff\xda"))})
            EXPECT_TRUE(says(refusalOf(bytes), {"cut off"})) << kind << bytes.size();
    }
    const Picture muted = filled({0.7F, 0.4F, 0.4F}, Depth::U8);
    EXPECT_LT(largestDifference(decoded(saved(toVips(muted).icc_transform("cmyk"), ".jpg[Q=95]")).pixels, muted), 0.03);
}

TEST(Formats, DeepHeifReachesWhiteAndOpaque) {
    const Picture white = filled({1, 1, 1, 1}, Depth::U16);
    for (const char* kind : {".heic[bitdepth=10,lossless]", ".avif[bitdepth=12,lossless]"})
        EXPECT_EQ(largestDifference(decoded(saved(toVips(white), kind)).pixels, white), 0) << kind;
}

TEST(Formats, AHeifMayBeWiderThanItsLibrariesAllowByThemselves) {
    // Newer versions of libvips refuse to write one.
    EXPECT_EQ(decoded(dataFile("wide.avif")).pixels.size(), (Size{16'400, 16}));
}

TEST(Formats, GainMapsAndFramesAreLeftOutWithANotice) {
    for (const char* name : {"ios18.heic", "gain_map.jpg"}) {
        const Photo photo = decoded(dataFile(name));
        EXPECT_NEAR(photo.pixels.value({48, 32}) * 255, 200, 2) << name;
        EXPECT_TRUE(says(photo.remarks.at(0), {"gain map"})) << name;
    }
    const Picture frames = draw({{16, 32}, 3, Depth::U8}, [](int, int y, int) { return y < 16 ? 1.F : 0.F; });
    vips::VImage animation = toVips(frames);
    animation.set(VIPS_META_PAGE_HEIGHT, 16);
    for (const char* kind : {".gif", ".webp[lossless]", ".tif", ".avif"}) {
        const Photo photo = decoded(saved(animation, kind));
        EXPECT_EQ(photo.pixels.size(), (Size{16, 16})) << kind;
        EXPECT_NEAR(photo.pixels.value({}), 1, 0.01) << kind;
        EXPECT_TRUE(says(photo.remarks.at(0), {"2 frames"})) << kind;
        EXPECT_TRUE(decoded(saved(toVips(frames), kind)).remarks.empty()) << kind;
    }
    EXPECT_TRUE(says(decoded(pngWith(frames, pngChunk("acTL", "\0\0\0\2\0\0\0\0"s))).remarks.at(0), {"first frame"}));
    EXPECT_TRUE(decoded(saved(toVips(frames), ".jxl")).remarks.empty());
}

TEST(Formats, OfAnExrsLayersTheFinishedPictureIsRead) {
    const Folder folder;
    const std::map<std::string, float> channels{
        {"View.AO.R", 1},           {"View.AO.G", 1},          {"View.AO.B", 1},           {"View.Depth.Z", 9},
        {"View.Combined.R", 0.25F}, {"View.Combined.G", 0.5F}, {"View.Combined.B", 0.75F}, {"View.Combined.A", 0.5F}};
    Imf::Header header(1, 1);
    Imf::FrameBuffer frame;
    for (const auto& [name, value] : channels) {
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
        frame.insert(name, Imf::Slice::Make(Imf::FLOAT, &value, header.dataWindow()));
    }
    {
        Imf::OutputFile file((folder / "a.exr").c_str(), header);
        file.setFrameBuffer(frame);
        file.writePixels(1);
    }
    const Photo photo = readPhoto(folder / "a.exr");
    EXPECT_EQ(largestDifference(photo.pixels, filled({0.5F, 1, 1.5F, 0.5F}, Depth::F32).crop({0, 0, 1, 1})), 0);
    EXPECT_TRUE(says(photo.remarks.at(0), {"View.Combined.R"}));
}

TEST(Formats, AuthorAndCopyrightAreKeptWhereverTheyWere) {
    const Picture picture = filled({0.5F, 0.5F, 0.5F}, Depth::U8);
    const std::string iptc = jpegWith(picture, [](Exiv2::Image& image) {
        image.exifData()["Exif.Image.Copyright"] = "    ";
        image.iptcData()["Iptc.Application2.Byline"] = "Zo\xeb";
        image.iptcData()["Iptc.Application2.Copyright"] = "Rights reserved";
        image.iptcData()["Iptc.Application2.City"] = "PRIVATE";
    });
    std::vector<std::string> files{
        iptc, pngWith(picture,
                      pngChunk("tEXt", "Author\0Zo\xeb"s) + pngChunk("iTXt", "Copyright\0\0\0en\0\0Rights reserved"s))};
    const std::string packet = decoded(iptc).metadata.xmp;
    for (const std::string& xmp : {packet, packet.substr(packet.find("<x:xmpmeta"))}) {
        vips::VImage image = toVips(picture);
        vips_image_set_blob_copy(image.get_image(), VIPS_META_XMP_NAME, xmp.data(), xmp.size());
        files.push_back(saved(image, ".heic"));
    }
    const Folder folder;
    for (const std::string& file : files) {
        const Metadata metadata = decoded(file).metadata;
        for (const char* name : {"a.png", "a.jpg", "a.jxl"}) {
            savePicture(folder / name, picture, metadata);
            const Metadata kept = readPhoto(folder / name).metadata;
            EXPECT_TRUE(says(kept.exif, {"Zoë", "Rights reserved"})) << name;
            EXPECT_TRUE(says(kept.xmp, {"Zoë", "Rights reserved"})) << name;
            EXPECT_FALSE(contentOf(folder / name).contains("PRIVATE"));
        }
    }
}

TEST(Formats, WhatCannotBeReadIsNamedAndNotCalledDamaged) {
    const Picture picture = filled({0.5F, 0.5F, 0.5F}, Depth::U8);
    const auto changed = [&](const char* kind, const std::string& from, const std::string& to) {
        std::string bytes = saved(toVips(picture), kind);
        return bytes.replace(bytes.rfind(from), to.size(), to);
    };
    const std::vector<std::pair<std::string, const char*>> files{
        {"8BPS\0\1"s, "Photoshop"},
        {"%PDF-1.7", "PDF"},
        {"FUJIFILMCCD-RAW 0201", "raw"},
        {"\0\0\0\020ftypcrx \0\0\0\1"s, "raw"},
        {"\0\0\0\020ftypmp42\0\0\0\1"s, "video"},
        {"<!DOCTYPE html><html>", "web page"},
        {"BM" + std::string(28, '\0') + "\1\0\0\0"s, "compressed BMP"},
        {changed(".jpg", "\xff\xc0", "\xff\xc3"), "kind of JPEG"},
        {changed(".jpg", "\xff\xc0", "\xff\xc1\0\x11\x0c"s), "kind of JPEG"},
        {changed(".avif", "av01", "vvc1"), "AVIF"},
        {changed(".tif", "\3\1\3\0\1\0\0\0"s, "\3\1\3\0\1\0\0\0\x42\xcd"s), "kind of TIFF"},
        {"\xff\x0a\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff", "JPEG XL"}};
    for (const auto& [bytes, name] : files) {
        const std::string message = refusalOf(bytes);
        EXPECT_TRUE(says(message, {name}));
        EXPECT_FALSE(message.contains("damaged")) << message;
    }
    const std::string heic = dataFile("ios18.heic");
    EXPECT_TRUE(says(refusalOf(heic.substr(0, heic.size() - 300)), {"cut off"}));
}

TEST(Formats, LibvipsHasOurShareOfTheCores) {
    startVips();
    EXPECT_EQ(vips_concurrency_get(), threadCount());
}

} // namespace
} // namespace flyaway::test
