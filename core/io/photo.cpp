#include "flyaway/photo.hpp"

#include <array>
#include <cerrno>
#include <fstream>

#include "base/text.hpp"
#include "io/bmp.hpp"
#include "io/exr.hpp"
#include "io/foreign_files.hpp"
#include "io/headroom.hpp"
#include "io/heif.hpp"
#include "io/jpeg.hpp"
#include "io/jxl.hpp"
#include "io/limits.hpp"
#include "io/png_reader.hpp"
#include "io/tags.hpp"
#include "io/tiff.hpp"
#include "io/vips_reader.hpp"

namespace flyaway {
namespace {

namespace fs = std::filesystem;

struct Decoder {
    const char* name;
    bool (*recognises)(std::string_view);
    Format (*peek)(std::string_view);
    Decoded (*decode)(std::string_view);
    /// Whether a failure shows that the file is bad. The libraries of young formats also fail on good files.
    bool failureIsDamage = true;
};

/// For a format that libvips reads right by itself.
template <const VipsLoader& Loader>
constexpr Decoder plainDecoder(const char* name) {
    return {name, [](std::string_view bytes) { return Loader.recognises(bytes); },
            [](std::string_view bytes) { return Loader.peek(bytes); },
            [](std::string_view bytes) { return Loader.decode(Loader.open(bytes)); }};
}

constexpr VipsLoader webpLoader{"webpload_source", 12};
constexpr VipsLoader gifLoader{"gifload_source", 8};
constexpr VipsLoader pnmLoader{"ppmload_source", 4};

/// Only these ever see a file.
constexpr auto decoders = std::to_array<Decoder>({{"JPEG", isJpeg, peekJpeg, decodeJpeg},
                                                  {"PNG", isPng, peekPng, decodePng},
                                                  {"TIFF", isTiff, peekTiff, decodeTiff},
                                                  {"EXR", isExr, peekExr, decodeExr},
                                                  {"BMP", isBmp, peekBmp, decodeBmp},
                                                  {"JPEG XL", isJxl, peekJxl, decodeJxl, false},
                                                  {"AVIF", isAvif, peekHeif, decodeHeif, false},
                                                  {"HEIC", isHeif, peekHeif, decodeHeif, false},
                                                  plainDecoder<webpLoader>("WebP"),
                                                  plainDecoder<gifLoader>("GIF"),
                                                  plainDecoder<pnmLoader>("PNM")});

const Decoder& decoderFor(std::string_view bytes) {
    if (bytes.empty()) throw Error("the file is empty");
    refuseForeignFile(bytes);
    std::string names;
    for (const Decoder& decoder : decoders) {
        if (decoder.recognises(bytes)) return decoder;
        names.append(names.empty() ? "" : &decoder == &decoders.back() ? " or " : ", ").append(decoder.name);
    }
    throw Error("it is not a picture that Flyaway reads (" + names + ")");
}

/// What a library's failure means to the user.
std::string explained(const Decoder& decoder, const std::string& cause) {
    const auto isSaid = [text = folded(cause)](const char* words) { return text.contains(words); };
    const std::string name = decoder.name;
    if (std::ranges::any_of(std::array{"unsupported", "not supported", "not implemented", "not configured"}, isSaid))
        return "it is a kind of " + name + " file that Flyaway cannot read (" + cause + ")";
    if (decoder.failureIsDamage) return "the " + name + " file is damaged or cut off (" + cause + ")";
    return "this system's " + name + " library cannot decode it. It may be incomplete, or need a newer library (" +
           cause + ")";
}

/// Puts the file's name to any failure.
template <class Read>
auto naming(const fs::path& path, const Read& read) {
    try {
        return read();
    } catch (const std::exception& failure) {
        throw Error(path, isLackOfMemory(failure) ? "there is not enough memory to open it" : failure.what());
    }
}

template <class Read>
auto withDecoder(std::string_view bytes, const fs::path& path, const Read& read) {
    return naming(path, [&] {
        const Decoder& decoder = decoderFor(bytes);
        try {
            return read(decoder);
        } catch (const Error&) {
            throw;
        } catch (const std::exception& failure) {
            const std::string cause = vipsCause(failure);
            if (isLackOfMemory(failure)) throw;
            throw Error(explained(decoder, cause));
        }
    });
}

/// Settles the tags, the colours and the orientation, in the same way for every format.
Photo normalised(Decoded decoded, std::string_view bytes) {
    Metadata& metadata = decoded.metadata;
    const std::optional<StatedColour> inExif = readTags(bytes, decoded.tags, metadata);
    if (decoded.orientation) metadata.orientation = *decoded.orientation;
    if (decoded.resolution) std::tie(metadata.resolutionX, metadata.resolutionY) = *decoded.resolution;
    if (metadata.orientation > 4) std::swap(metadata.resolutionX, metadata.resolutionY);

    const Format stored = decoded.pixels.format();
    if (!profileSuits(metadata.profile, stored.channels)) {
        StatedColour colour = decoded.colour.value_or(inExif.value_or(StatedColour()));
        if (stored.depth == Depth::F32) colour.curve = {};
        decoded.pixels = withUsualRange(decoded.pixels, colour);
        metadata.profile = profileOf(colour, decoded.pixels.format());
        if (colour.range != StatedColour::Standard && std::ranges::max(decoded.pixels.samples<float>()) > 1.02F)
            decoded.remarks.emplace_back("is HDR. Light above white is kept only in a float TIFF or an EXR.");
    }
    metadata.linear =
        metadata.profile.empty() ? decoded.pixels.format().depth == Depth::F32 : isLinearProfile(metadata.profile);
    return {.pixels = orient(decoded.pixels, metadata.orientation),
            .metadata = metadata,
            .remarks = std::move(decoded.remarks),
            .palette = std::move(decoded.palette)};
}

} // namespace

void addNotices(const Photo& photo, Notices& notices) {
    for (const std::string& remark : photo.remarks) notices.push_back(photo.path.string() + " " + remark);
}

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
    Photo photo =
        withDecoder(*bytes, path, [&](const Decoder& decoder) { return normalised(decoder.decode(*bytes), *bytes); });
    photo.path = path;
    photo.bytes = std::move(bytes);
    return photo;
}

Photo readPhoto(const fs::path& path) {
    return decodePhoto(readFile(path), path);
}

Format peekFormat(const Bytes& bytes, const fs::path& path) {
    return withDecoder(*bytes, path, [&](const Decoder& decoder) { return decoder.peek(*bytes); });
}

std::string lowerExtension(const fs::path& path) {
    std::string extension = path.extension().string();
    std::ranges::transform(extension, extension.begin(), g_ascii_tolower);
    return extension;
}

std::span<const char* const> pictureExtensions() {
    static constexpr std::array known{".png",  ".jpg", ".jpeg", ".jpe",  ".jfif", ".tif", ".tiff",
                                      ".webp", ".jxl", ".exr",  ".heic", ".heif", ".hif", ".avif",
                                      ".gif",  ".bmp", ".pnm",  ".ppm",  ".pgm",  ".pbm"};
    return known;
}

bool hasPictureExtension(std::string_view name) {
    return std::ranges::count(pictureExtensions(), folded(std::string(name.substr(withoutExtension(name).size())))) > 0;
}

Picture orient(const Picture& stored, int orientation) {
    if (orientation == 1) return stored;
    vips::VImage image = toVips(stored);
    image.set(VIPS_META_ORIENTATION, orientation);
    return fromVips(image.autorot());
}

} // namespace flyaway
