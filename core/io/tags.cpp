#include "io/tags.hpp"

#include <exiv2/error.hpp>
#include <exiv2/image.hpp>

#include <array>
#include <fstream>
#include <mutex>

#include "base/error.hpp"
#include "io/big_endian.hpp"

namespace flyaway {
namespace {

constexpr auto keptKeys = std::to_array<std::string_view>({"Exif.Image.Artist",
                                                           "Exif.Image.Copyright",
                                                           "Exif.Image.Make",
                                                           "Exif.Image.Model",
                                                           "Exif.Photo.DateTimeOriginal",
                                                           "Exif.Photo.ExposureTime",
                                                           "Exif.Photo.FNumber",
                                                           "Exif.Photo.ISOSpeedRatings",
                                                           "Exif.Photo.ExposureProgram",
                                                           "Exif.Photo.ExposureBiasValue",
                                                           "Exif.Photo.ShutterSpeedValue",
                                                           "Exif.Photo.ApertureValue",
                                                           "Exif.Photo.MeteringMode",
                                                           "Exif.Photo.Flash",
                                                           "Exif.Photo.FocalLength",
                                                           "Exif.Photo.FocalLengthIn35mmFilm",
                                                           "Exif.Photo.WhiteBalance",
                                                           "Exif.Photo.LensModel",
                                                           "Xmp.dc.rights",
                                                           "Xmp.dc.creator",
                                                           "Xmp.photoshop.Credit",
                                                           "Xmp.xmpRights.Marked",
                                                           "Xmp.xmpRights.UsageTerms",
                                                           "Xmp.xmpRights.WebStatement"});

constexpr std::string_view exifPrefix("Exif\0\0", 6);

/// Exiv2's XMP toolkit is not thread-safe.
std::mutex exivMutex;

template <class Tags>
Tags keptOf(const Tags& all) {
    Tags kept;
    for (const auto& tag : all) {
        const auto same = [&](const auto& other) { return other.key() == tag.key(); };
        if (std::ranges::count(keptKeys, tag.key()) > 0 && std::ranges::none_of(kept, same)) kept.add(tag);
    }
    return kept;
}

const Exiv2::byte* bytesOf(std::string_view text) {
    return reinterpret_cast<const Exiv2::byte*>(text.data());
}

Exiv2::ExifData decodeExif(std::string_view block) {
    if (block.starts_with(exifPrefix)) block.remove_prefix(exifPrefix.size());
    Exiv2::ExifData tags;
    if (!block.empty()) Exiv2::ExifParser::decode(tags, bytesOf(block), static_cast<uint32_t>(block.size()));
    return tags;
}

void keepExif(const Exiv2::ExifData& all, Metadata& metadata) {
    const auto number = [&](const char* key, float usual) {
        const auto found = all.findKey(Exiv2::ExifKey(key));
        const float value = found != all.end() && found->count() > 0 ? found->toFloat() : usual;
        return value >= 1 && value < 1e6F ? value : usual;
    };
    if (const float turn = number("Exif.Image.Orientation", 1); turn > 1 && turn <= 8)
        metadata.orientation = static_cast<int>(turn);
    if (const float across = number("Exif.Image.XResolution", 0); across > 0) {
        const double millimetres = number("Exif.Image.ResolutionUnit", 2) == 3 ? 10 : 25.4;
        metadata.resolutionX = across / millimetres;
        metadata.resolutionY = number("Exif.Image.YResolution", across) / millimetres;
    }
    Exiv2::ExifData kept = keptOf(all);
    if (kept.empty()) return;
    Exiv2::Blob block;
    Exiv2::ExifParser::encode(block, Exiv2::littleEndian, kept);
    metadata.exif = std::string(exifPrefix).append(block.begin(), block.end());
    metadata.copyright = kept["Exif.Image.Copyright"].toString();
}

std::string box(std::string_view type, std::string_view content) {
    return bigEndian<4>(content.size() + 8).append(type).append(content);
}

} // namespace

void readTags(std::string_view file, std::string_view exif, Metadata& metadata) {
    const std::scoped_lock lock(exivMutex);
    Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
    try {
        keepExif(decodeExif(exif), metadata);
        const auto image = Exiv2::ImageFactory::open(bytesOf(file), static_cast<long>(file.size()));
        image->readMetadata();
        keepExif(image->exifData(), metadata);
        const Exiv2::XmpData xmp = keptOf(image->xmpData());
        if (!xmp.empty()) Exiv2::XmpParser::encode(metadata.xmp, xmp);
    } catch (const std::exception&) {
        // Broken tags, or a format without any, are no reason to refuse good pixels.
    }
}

void addTagsToTiff(const std::filesystem::path& path, const Metadata& metadata) {
    if (metadata.exif.empty()) return;
    const std::scoped_lock lock(exivMutex);
    const auto image = Exiv2::ImageFactory::open(path.string(), false);
    image->readMetadata();
    for (const auto& tag : decodeExif(metadata.exif)) {
        if (tag.key() != "Exif.Image.ExifTag") image->exifData().add(tag);
    }
    image->writeMetadata();
}

void addTagsToJxl(const std::filesystem::path& path, const Metadata& metadata) {
    if (metadata.exif.empty() && metadata.xmp.empty()) return;
    // ISO/IEC 18181-2: tags need the container, in which a bare codestream is one box.
    const Bytes stream = readFile(path);
    std::ofstream file(path, std::ios::binary);
    if (stream->starts_with("\xff\x0a")) {
        file << box("JXL ", "\r\n\x87\n") << box("ftyp", std::string_view("jxl \0\0\0\0jxl ", 12))
             << box("jxlc", *stream);
    } else {
        file << *stream;
    }
    if (!metadata.exif.empty()) file << box("Exif", std::string(4, '\0') + metadata.exif.substr(exifPrefix.size()));
    if (!metadata.xmp.empty()) file << box("xml ", metadata.xmp);
    if (!file.flush()) throw std::system_error(errno, std::generic_category());
}

} // namespace flyaway
