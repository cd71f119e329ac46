#include <half.h>
#include <tiffio.h>

#include <cmath>

#include "io/made_files.hpp"

namespace flyaway::test {
namespace {

struct Layout {
    int bits = 8;
    bool floats = false;
    std::vector<uint16_t> extras;
    bool planar = false;
    bool tiled = false;
    uint32_t subfileType = 0;
};

constexpr int tileSide = 16;

/// The bytes of one row of a strip or tile.
std::string packed(const std::vector<float>& values, const Layout& layout) {
    std::string bytes;
    const auto append = [&](auto value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof(value)); };
    size_t position = 0;
    for (const float value : values) {
        const auto whole =
            static_cast<uint16_t>(std::lround(value * static_cast<float>((1 << std::min(layout.bits, 16)) - 1)));
        if (layout.bits == 32) {
            append(value);
        } else if (layout.bits == 16) {
            append(layout.floats ? imath_float_to_half(value) : whole);
        } else {
            for (int bit = layout.bits - 1; bit >= 0; --bit, ++position) {
                if (position % 8 == 0) bytes += '\0';
                bytes.back() = static_cast<char>(bytes.back() | (whole >> bit & 1) << (7 - position % 8));
            }
        }
    }
    return bytes;
}

void writePage(TIFF* tiff, const Picture& picture, const Layout& layout) {
    const Size size = picture.size();
    const int channels = picture.format().channels;
    TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, layout.subfileType);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, size.width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, size.height);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, channels);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, layout.bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, layout.floats ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                 channels - layout.extras.size() < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, layout.planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    if (!layout.extras.empty())
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, static_cast<int>(layout.extras.size()), layout.extras.data());
    if (layout.tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, tileSide);
    TIFFSetField(tiff, layout.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, tileSide);
    const int width = layout.tiled ? tileSide : size.width;
    uint32_t block = 0;
    for (int plane = 0; plane < (layout.planar ? channels : 1); ++plane) {
        for (int top = 0; top < size.height; top += tileSide) {
            for (int left = 0; left < size.width; left += width) {
                std::string bytes;
                for (int y = top; y < top + tileSide && (layout.tiled || y < size.height); ++y) {
                    std::vector<float> row;
                    for (int x = left; x < left + width; ++x) {
                        for (int c = plane; c < (layout.planar ? plane + 1 : channels); ++c)
                            row.push_back(Rect::of(size).contains({x, y}) ? picture.value({x, y}, c) : 0);
                    }
                    bytes += packed(row, layout);
                }
                (layout.tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(tiff, block++, bytes.data(),
                                                                              std::ssize(bytes));
            }
        }
    }
    TIFFWriteDirectory(tiff);
}

std::string tiffOf(const std::vector<std::pair<Picture, Layout>>& pages) {
    const Folder folder;
    TIFF* tiff = TIFFOpen((folder / "a.tif").c_str(), "w");
    for (const auto& [picture, layout] : pages) writePage(tiff, picture, layout);
    TIFFClose(tiff);
    return contentOf(folder / "a.tif");
}

/// Between 0.5 and 1, and different in every sample.
Picture pattern(int channels, const std::function<int(int)>& source = std::identity()) {
    WritablePicture picture(Format{{21, 19}, channels});
    for (int i = 0; i < 21 * 19 * channels; ++i)
        picture.samples<float>()[i] =
            0.5F + static_cast<float>((i / channels * 7 + source(i % channels) * 31) % 101) / 200;
    return picture;
}

TEST(Tiff, EveryDepthLayoutAndKindOfAlphaGivesThePicture) {
    for (const auto& [bits, floats] :
         {std::pair{8, false}, {10, false}, {12, false}, {16, false}, {16, true}, {32, true}}) {
        for (int channels = 1; channels <= 4; ++channels) {
            const Picture straight = pattern(channels);
            const Picture premultiplied = draw(straight.format(), [&](int x, int y, int c) {
                return straight.value({x, y}, c) * (c < channels - 1 ? straight.value({x, y}, channels - 1) : 1);
            });
            for (int way = 0; way < (channels % 2 == 0 ? 8 : 4); ++way) {
                Layout layout{bits, floats, {}, way % 2 == 1, way % 4 >= 2};
                if (channels % 2 == 0)
                    layout.extras.push_back(way >= 4 ? EXTRASAMPLE_ASSOCALPHA : EXTRASAMPLE_UNASSALPHA);
                const Photo photo = decoded(tiffOf({{way >= 4 ? premultiplied : straight, layout}}));
                const double step = floats ? (bits == 16 ? 0.0005 : 1e-7) : 1.0 / ((1 << bits) - 1);
                EXPECT_LT(largestDifference(photo.pixels, straight), (way >= 4 ? 2.5 : 0.6) * step)
                    << bits << floats << " " << channels << " " << way;
                EXPECT_EQ(photo.metadata.linear, floats);
                EXPECT_TRUE(photo.remarks.empty());
            }
        }
    }
}

TEST(Tiff, SpareChannelsAreNotAlpha) {
    for (const int bits : {8, 12, 16}) {
        for (const int colours : {1, 3}) {
            for (const size_t spares : {1, 2}) {
                const Photo photo =
                    decoded(tiffOf({{pattern(colours + spares), {bits, false, std::vector<uint16_t>(spares)}}}));
                EXPECT_LT(largestDifference(photo.pixels, pattern(colours)), 0.002) << bits << " " << colours;
                EXPECT_TRUE(says(photo.remarks.at(0), {"spare"}));
            }
            const Photo photo = decoded(tiffOf({{pattern(colours + 2), {bits, false, {0, EXTRASAMPLE_UNASSALPHA}}}}));
            EXPECT_LT(
                largestDifference(photo.pixels, pattern(colours + 1, [&](int c) { return c < colours ? c : c + 1; })),
                0.002);
        }
    }
    EXPECT_EQ(decoded(tiffOf({{pattern(4), {}}})).pixels.format().channels, 4) << "as OpenCV writes alpha";
}

TEST(Tiff, PreviewsArePassedOverAndFurtherPagesGetANotice) {
    const std::pair<Picture, Layout> preview{filled({0}, Depth::U8), {.subfileType = FILETYPE_REDUCEDIMAGE}};
    const Photo one = decoded(tiffOf({preview, {pattern(3), {}}}));
    EXPECT_LT(largestDifference(one.pixels, pattern(3)), 0.002);
    EXPECT_TRUE(one.remarks.empty());
    EXPECT_TRUE(
        says(decoded(tiffOf({{pattern(3), {}}, preview, {pattern(1), {}}})).remarks.at(0), {"2 frames or pages"}));
}

TEST(Tiff, ARawFileIsNamedAndItsPreviewIsNotCutOut) {
    const Folder folder;
    for (const char* byteOrder : {"wl", "wb"}) {
        TIFF* tiff = TIFFOpen((folder / "a.nef").c_str(), byteOrder);
        const toff_t later = 0;
        TIFFSetField(tiff, TIFFTAG_SUBIFD, 1, &later);
        writePage(tiff, pattern(3), {.subfileType = FILETYPE_REDUCEDIMAGE});
        writePage(tiff, pattern(1), {16});
        TIFFClose(tiff);
        EXPECT_TRUE(says(refusalOf(contentOf(folder / "a.nef")), {"raw file"}));
    }
}

} // namespace
} // namespace flyaway::test
