#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>

#include <cmath>

#include "flyaway/export.hpp"
#include "io/colour_profile.hpp"
#include "io/made_files.hpp"
#include "io/vips.hpp"

namespace flyaway::test {
namespace {

using namespace std::string_literals;
using Light = std::vector<float>;

// The light of sRGB's (200, 60, 40), through the published matrices to other primaries.
const Light inSrgb{0.5776F, 0.0452F, 0.0212F};
const Light inP3{0.4831F, 0.0629F, 0.03245F};
const Light in2020{0.3782F, 0.0817F, 0.03244F};
const Light inAces{0.275F, 0.0907F, 0.0336F};
const Light inAdobe{0.4259F, 0.0452F, 0.0222F};

Picture encoded(Light light, const std::function<double(double)>& curve, Depth depth = Depth::U16) {
    for (float& part : light) part = static_cast<float>(curve(part));
    return filled(light, depth);
}

double srgbSignal(double light) {
    return 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

double pqSignal(double light) {
    const double power = std::pow(light * 203 / 10000, 0.1593017578125);
    return std::pow((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power), 78.84375);
}

Photo exported(const Photo& photo, const std::string& name, const ExportSettings& settings = {}) {
    const Folder folder;
    PendingFile file(folder / name);
    Notices notices;
    exportPicture(queue(), file, queue().upload(photo.pixels), photo.metadata, settings, notices);
    file.commit();
    return readPhoto(folder / name);
}

/// In levels of 8 bits.
double errorOfRed(const Photo& photo) {
    const Picture shown = exported(photo, "a.png", {.depth = ExportDepth::Sixteen, .toSrgb = true}).pixels;
    double error = 0;
    const Point middle{shown.size().width / 2, shown.size().height / 2};
    for (int c = 0; c < 3; ++c)
        error = std::max(error, std::abs(255.0 * shown.value(middle, c) - std::array{200, 60, 40}[c]));
    return error;
}

std::string fractions(std::initializer_list<double> values) {
    std::string bytes;
    for (const double value : values) bytes += bigEndian<4>(std::llround(value * 100'000));
    return bytes;
}

TEST(StatedColour, APngsChunksAreHonouredInTheirOrder) {
    const std::string linear = pngChunk("gAMA", fractions({1}));
    const std::string gamma22 = pngChunk("gAMA", fractions({0.45455}));
    const std::string adobe = pngChunk("cHRM", fractions({0.3127, 0.329, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06}));
    const auto power = [](double gamma) { return [gamma](double light) { return std::pow(light, 1 / gamma); }; };
    const auto bt709 = [](double light) { return 1.099 * std::pow(light, 0.45) - 0.099; };
    const auto narrow = [](double light) { return (16 + 219 * srgbSignal(light)) * 256 / 65535; };
    const auto hlg = [](double light) {
        const double luminance = (0.2627 * in2020[0] + 0.678 * in2020[1] + 0.0593 * in2020[2]) * 0.203;
        const double scene = light * 0.203 * std::pow(luminance, -0.2 / 1.2);
        return scene < 1.0 / 12 ? std::sqrt(3 * scene) : 0.17883277 * std::log(12 * scene - 0.28466892) + 0.55991073;
    };
    const std::vector<std::pair<Picture, std::string>> files{
        {encoded(inSrgb, power(1)), linear},
        {encoded(inSrgb, power(1.8)), pngChunk("gAMA", fractions({1 / 1.8}))},
        {encoded(inAdobe, power(2.2)), gamma22 + adobe},
        {encoded(inSrgb, srgbSignal), pngChunk("sRGB", "\0"s) + linear},
        {encoded(inP3, srgbSignal), pngChunk("cICP", "\x0c\x0d\0\1"s) + pngChunk("sRGB", "\0"s)},
        {encoded(inSrgb, narrow), pngChunk("cICP", "\1\x0d\0\0"s)},
        {encoded(in2020, bt709), pngChunk("cICP", "\x09\x0e\0\1"s)},
        {encoded(in2020, pqSignal), pngChunk("cICP", "\x09\x10\0\1"s)},
        {encoded(in2020, hlg), pngChunk("cICP", "\x09\x12\0\1"s)}};
    for (size_t i = 0; i < files.size(); ++i) {
        const Photo photo = decoded(pngWith(files[i].first, files[i].second));
        EXPECT_LT(errorOfRed(photo), 0.5) << i;
        for (const char* name : {"a.png", "a.tif", "a.exr"})
            EXPECT_LT(errorOfRed(exported(photo, name)), 0.5) << i << name;
        EXPECT_LT(errorOfRed(exported(photo, "a.webp")), 2.5) << i;
    }
    EXPECT_EQ(decoded(pngWith(filled(inSrgb, Depth::U8), gamma22)).metadata.profile, "");
    const Photo grey = decoded(pngWith(filled({0.2F}, Depth::U16), linear));
    EXPECT_NEAR(exported(grey, "a.png", {.toSrgb = true}).pixels.value({}), srgbSignal(0.2), 0.002);
}

TEST(StatedColour, HdrKeepsItsHighlightsAndSaysSo) {
    const Photo photo = decoded(pngWith(encoded({4, 4, 4}, pqSignal), pngChunk("cICP", "\x09\x10\0\1"s)));
    EXPECT_NEAR(exported(photo, "a.exr").pixels.value({}, 1), 4, 0.01);
    EXPECT_TRUE(says(photo.remarks.at(0), {"HDR"}));
}

TEST(StatedColour, AHeicsCodesAreHonoured) {
    std::string bytes = dataFile("pq.heic");
    EXPECT_LT(errorOfRed(decoded(bytes)), 2);
    // The same samples, called Display P3, are as a PNG that is called so.
    const Photo p3 = decoded(bytes.replace(bytes.find("nclx") + 4, 4, "\0\x0c\0\x0d"s));
    EXPECT_EQ(p3.metadata.profile, decoded(pngWith(p3.pixels, pngChunk("cICP", "\x0c\x0d\0\1"s))).metadata.profile);
    EXPECT_FALSE(isSrgbProfile(p3.metadata.profile));
}

TEST(StatedColour, AnExrsChromaticitiesAreHonoured) {
    const Folder folder;
    Imf::Header header(1, 1);
    Imf::addChromaticities(header, {{0.7347F, 0.2653F}, {0, 1}, {0.0001F, -0.077F}, {0.32168F, 0.33767F}});
    {
        Imf::RgbaOutputFile file((folder / "aces.exr").c_str(), header);
        const Imf::Rgba pixel(inAces[0], inAces[1], inAces[2]);
        file.setFrameBuffer(&pixel, 1, 1);
        file.writePixels(1);
    }
    const Photo photo = readPhoto(folder / "aces.exr");
    EXPECT_LT(errorOfRed(photo), 0.5);
    EXPECT_NEAR(exported(photo, "a.exr").pixels.value({}), inSrgb[0], 0.002);
    EXPECT_NEAR(exported(photo, "a.png").pixels.value({}), srgbSignal(inAces[0]), 0.002);
}

TEST(StatedColour, ExifSaysAdobeRgbAndAJpegSaysWhatItIs) {
    const auto tagged = [](const Picture& picture, uint16_t space, const char* index) {
        return decoded(jpegWith(picture, [&](Exiv2::Image& image) {
            image.exifData()["Exif.Photo.ColorSpace"] = space;
            image.exifData()["Exif.Iop.InteroperabilityIndex"] = index;
        }));
    };
    const auto spaceOf = [](const Photo& photo) {
        const auto image = Exiv2::ImageFactory::open(reinterpret_cast<const Exiv2::byte*>(photo.bytes->data()),
                                                     std::ssize(*photo.bytes));
        image->readMetadata();
        return image->exifData()["Exif.Photo.ColorSpace"].toFloat();
    };
    const Photo adobe =
        tagged(encoded(inAdobe, [](double light) { return std::pow(light, 1 / 2.2); }, Depth::U8), 65535, "R03");
    const Photo srgb = tagged(encoded(inSrgb, srgbSignal, Depth::U8), 1, "R98");
    EXPECT_LT(errorOfRed(adobe), 2);
    EXPECT_EQ(srgb.metadata.profile, "");
    EXPECT_EQ(tagged(srgb.pixels, 65535, "R98").metadata.profile, "");
    EXPECT_EQ(spaceOf(exported(srgb, "a.jpg")), 1);
    EXPECT_EQ(spaceOf(exported(adobe, "a.jpg", {.toSrgb = true})), 1);
    EXPECT_EQ(spaceOf(exported(adobe, "a.jpg")), 65535);
    EXPECT_EQ(exported(adobe, "a.jpg").metadata.profile, adobe.metadata.profile);
}

} // namespace
} // namespace flyaway::test
