#include "io/photo.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <future>

#include "base/text.hpp"
#include "io/bmp.hpp"
#include "io/colour_profile.hpp"
#include "io/exr.hpp"
#include "io/jpeg_check.hpp"
#include "io/limits.hpp"
#include "io/tags.hpp"
#include "io/vips.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;
using vips::VImage;

/// Reads the header. Only these loaders ever see a file.
VImage openWithVips(std::string_view bytes) {
    startVips();
    const auto source = vips::VSource::new_from_memory(bytes.data(), bytes.size());
    for (const char* loader : {"jpegload_source", "pngload_source", "tiffload_source", "webpload_source",
                               "jxlload_source", "heifload_source", "ppmload_source"}) {
        if (vips_foreign_is_a_source(loader, source.get_source()) == 0) continue;
        VImage image;
        VImage::call(loader, VImage::option()
                                 ->set("source", source)
                                 ->set("out", &image)
                                 ->set("access", VIPS_ACCESS_SEQUENTIAL)
                                 ->set("fail_on", VIPS_FAIL_ON_ERROR));
        checkPictureSize(image.width(), image.height());
        return image;
    }
    vips_error_clear();
    throw Error(
        bytes.empty()
            ? "the file is empty"
            : "it is not a picture that Flyaway reads (PNG, JPEG, TIFF, WebP, JPEG XL, EXR, HEIC, AVIF, BMP or PNM)");
}

std::string blobOf(const VImage& image, const char* field) {
    size_t size = 0;
    if (image.get_typeof(field) == 0) return {};
    const auto* data = static_cast<const char*>(image.get_blob(field, &size));
    return {data, size};
}

/// To grey or RGB of 8 bits, 16 bits or floats. CMYK and Lab become sRGB.
VImage normalised(VImage image, Metadata& metadata) {
    const auto meaning = image.interpretation();
    if (meaning == VIPS_INTERPRETATION_CMYK) {
        const int depth = image.format() == VIPS_FORMAT_UCHAR ? 8 : 16;
        return image.icc_transform(
            "srgb", VImage::option()->set("embedded", true)->set("input_profile", "cmyk")->set("depth", depth));
    }
    if (meaning == VIPS_INTERPRETATION_LABQ || meaning == VIPS_INTERPRETATION_LABS ||
        meaning == VIPS_INTERPRETATION_LAB) {
        return image.colourspace(meaning == VIPS_INTERPRETATION_LABQ ? VIPS_INTERPRETATION_sRGB
                                                                     : VIPS_INTERPRETATION_RGB16);
    }
    if (image.bands() > 4) image = image.extract_band(0, VImage::option()->set("n", 4));
    if (image.format() == VIPS_FORMAT_DOUBLE) image = image.cast(VIPS_FORMAT_FLOAT);
    const auto samples = image.format();
    if (samples != VIPS_FORMAT_UCHAR && samples != VIPS_FORMAT_USHORT && samples != VIPS_FORMAT_FLOAT) {
        throw Error("its samples are signed or 32-bit integers. Save it with 8 bits, 16 bits or floats");
    }
    if (image.get_typeof("ppm-max-value") != 0 && samples != VIPS_FORMAT_FLOAT) {
        const double top = samples == VIPS_FORMAT_UCHAR ? 255 : 65535;
        const double stated = image.get_double("ppm-max-value");
        if (stated > 0 && stated != top) image = image.linear(top / stated, 0.5).cast(samples);
    }
    const std::string profile = blobOf(image, VIPS_META_ICC_NAME);
    if (profileSuits(profile, image.bands())) metadata.profile = profile;
    metadata.linear = metadata.profile.empty() ? samples == VIPS_FORMAT_FLOAT : isLinearProfile(profile);
    return image;
}

Picture decodeWithVips(std::string_view bytes, Metadata& metadata) {
    const VImage image = openWithVips(bytes);
    // libvips either passes over damage in a JPEG or refuses harmless quirks too, so libjpeg is asked as well.
    const bool isJpeg = bytes.starts_with("\xff\xd8");
    auto check = isJpeg ? std::async(std::launch::async, checkJpeg, bytes) : std::future<void>();
    Picture pixels = fromVips(normalised(image, metadata));
    if (isJpeg) check.get();

    readTags(bytes, blobOf(image, VIPS_META_EXIF_NAME), metadata);
    // libvips misses the EXIF of a PNG that has it after the pixels. In other formats its word counts, since it knows
    // which decoders have turned the pixels already.
    if (!bytes.starts_with("\x89PNG")) metadata.orientation = vips_image_get_orientation(image.get_image());
    // 1 a millimetre is what libvips reports for a file that does not say.
    if (image.xres() > 1 && image.yres() > 1)
        std::tie(metadata.resolutionX, metadata.resolutionY) = std::pair(image.xres(), image.yres());
    if (metadata.orientation > 4) std::swap(metadata.resolutionX, metadata.resolutionY);
    return orient(pixels, metadata.orientation);
}

/// Puts the file's name to any failure.
template <class Read>
auto naming(const fs::path& path, const Read& read) {
    try {
        return read();
    } catch (const Error& failure) {
        throw Error(path, failure.what());
    } catch (const std::bad_alloc&) {
        throw Error(path, "there is not enough memory to open it");
    } catch (const std::exception& failure) {
        const std::string cause = vipsCause(failure);
        if (cause.find("tiled separate planes") != std::string::npos) {
            throw Error(
                path, "a TIFF with both tiles and separate planes cannot be read. Save it with strips, or interleaved");
        }
        throw Error(path, "the file is damaged, cut off, or of a kind that cannot be read (" + cause + ")");
    }
}

} // namespace

Bytes readFile(const fs::path& path) {
    std::error_code failure;
    const auto size = fs::file_size(path, failure);
    if (failure) throw Error(path, "cannot be read: " + failure.message());
    if (size > largestFileBytes)
        throw Error(path, "the file is past the limit of " + std::to_string(largestFileBytes >> 30U) + " GB");
    auto bytes = naming(path, [&] { return std::make_shared<std::string>(size, '\0'); });
    if (!std::ifstream(path, std::ios::binary).read(bytes->data(), static_cast<std::streamsize>(size))) {
        throw Error(path, "cannot be read: " + std::generic_category().message(errno));
    }
    return bytes;
}

Photo decodePhoto(Bytes bytes, const fs::path& path) {
    Photo photo{.path = path, .bytes = std::move(bytes)};
    photo.pixels = naming(path, [&] {
        if (isExr(*photo.bytes)) return decodeExr(*photo.bytes, photo.metadata);
        return isBmp(*photo.bytes) ? decodeBmp(*photo.bytes) : decodeWithVips(*photo.bytes, photo.metadata);
    });
    return photo;
}

Photo readPhoto(const fs::path& path) {
    return decodePhoto(readFile(path), path);
}

Format peekFormat(const Bytes& bytes, const fs::path& path) {
    return naming(path, [&]() -> Format {
        if (isExr(*bytes)) return peekExr(*bytes);
        if (isBmp(*bytes)) return peekBmp(*bytes);
        const VImage image = openWithVips(*bytes);
        return {{image.width(), image.height()},
                image.bands(),
                static_cast<Depth>(std::min<uint64_t>(vips_format_sizeof(image.format()), 4))};
    });
}

std::string lowerExtension(const fs::path& path) {
    std::string extension = path.extension().string();
    std::ranges::transform(extension, extension.begin(), g_ascii_tolower);
    return extension;
}

std::span<const char* const> pictureExtensions() {
    static constexpr std::array known{".png",  ".jpg", ".jpeg", ".jpe",  ".jfif", ".tif", ".tiff",
                                      ".webp", ".jxl", ".exr",  ".heic", ".heif", ".hif", ".avif",
                                      ".bmp",  ".pnm", ".ppm",  ".pgm",  ".pbm"};
    return known;
}

bool hasPictureExtension(std::string_view name) {
    return std::ranges::count(pictureExtensions(), folded(std::string(name.substr(withoutExtension(name).size())))) > 0;
}

Picture orient(const Picture& stored, int orientation) {
    if (orientation == 1) return stored;
    VImage image = toVips(stored);
    image.set(VIPS_META_ORIENTATION, orientation);
    return fromVips(image.autorot());
}

} // namespace flyaway
