#include "io/tags.hpp"

#include <glib.h>
#include <exiv2/error.hpp>
#include <exiv2/image.hpp>

#include <array>
#include <fstream>
#include <mutex>

#include "base/text.hpp"
#include "flyaway/error.hpp"
#include "io/boxes.hpp"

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
constexpr uint16_t srgbColourSpace = 1;
constexpr uint16_t uncalibratedColourSpace = 65535;

/// Exiv2's XMP toolkit is not thread-safe.
std::mutex exivMutex;

template <class Tags>
Tags keptOf(const Tags& all) {
    Tags kept;
    for (const auto& tag : all) {
        const auto same = [&](const auto& other) { return other.key() == tag.key(); };
        if (std::ranges::contains(keptKeys, tag.key()) && std::ranges::none_of(kept, same)) kept.add(tag);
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

std::string encodeExif(Exiv2::ExifData& tags) {
    if (tags.empty()) return {};
    Exiv2::Blob block;
    Exiv2::ExifParser::encode(block, Exiv2::littleEndian, tags);
    return std::string(exifPrefix).append(block.begin(), block.end());
}

/// One of a tag's numbers, or 0.
float numberIn(const Exiv2::ExifData& tags, const char* key, int index = 0) {
    const auto found = tags.findKey(Exiv2::ExifKey(key));
    const float value = found != tags.end() && static_cast<int>(found->count()) > index ? found->toFloat(index) : 0;
    return value > 0 && value < 1e6F ? value : 0;
}

std::string textIn(const Exiv2::ExifData& tags, const char* key) {
    const auto found = tags.findKey(Exiv2::ExifKey(key));
    const std::string text = found != tags.end() ? found->toString() : "";
    // Cameras fill an unset tag with spaces.
    return text.find_first_not_of(' ') == std::string::npos ? "" : text;
}

std::string textIn(const Exiv2::XmpData& tags, const char* key) {
    const auto found = tags.findKey(Exiv2::XmpKey(key));
    return found != tags.end() && found->count() > 0 ? found->toString(0) : "";
}

std::string textIn(const Exiv2::IptcData& tags, const char* key) {
    std::string text;
    for (const auto& tag : tags) {
        if (tag.key() == key) text += (text.empty() ? "" : "; ") + tag.toString();
    }
    return text;
}

/// IPTC and PNG's plain text are older than UTF-8.
std::string asUtf8(const std::string& text) {
    if (g_utf8_validate(text.c_str(), -1, nullptr) != FALSE) return text;
    return takeText(g_convert(text.c_str(), -1, "UTF-8", "ISO-8859-1", nullptr, nullptr, nullptr));
}

void readGeometry(const Exiv2::ExifData& exif, Metadata& metadata) {
    if (const float turn = numberIn(exif, "Exif.Image.Orientation"); turn > 1 && turn <= 8)
        metadata.orientation = static_cast<int>(turn);
    const float across = numberIn(exif, "Exif.Image.XResolution");
    const float down = numberIn(exif, "Exif.Image.YResolution");
    if (across <= 1) return;
    const double millimetres = numberIn(exif, "Exif.Image.ResolutionUnit") == 3 ? 10 : 25.4;
    metadata.resolutionX = across / millimetres;
    metadata.resolutionY = (down > 1 ? down : across) / millimetres;
}

std::optional<StatedColour> colourIn(const Exiv2::ExifData& exif) {
    const float space = numberIn(exif, "Exif.Photo.ColorSpace");
    if (space == srgbColourSpace) return std::nullopt;
    // The standard marks Adobe RGB with R03, and some cameras with a colour space of 2.
    if (space == 2 || textIn(exif, "Exif.Iop.InteroperabilityIndex") == "R03") return adobeRgb();
    if (numberIn(exif, "Exif.Image.WhitePoint") == 0 || numberIn(exif, "Exif.Image.PrimaryChromaticities") == 0)
        return std::nullopt;
    Chromaticities stated{};
    for (int i = 0; i < 6; ++i) stated[i] = numberIn(exif, "Exif.Image.PrimaryChromaticities", i);
    for (int i = 0; i < 2; ++i) stated[6 + i] = numberIn(exif, "Exif.Image.WhitePoint", i);
    return colourOfGamma(stated, numberIn(exif, "Exif.Photo.Gamma"));
}

template <class Read>
void unlessBroken(const Read& read) {
    try {
        read();
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception&) {
        // Broken tags, or a format without any, are no reason to refuse good pixels.
    }
}

struct AllTags {
    Exiv2::ExifData exif;
    Exiv2::XmpData xmp;
    Exiv2::IptcData iptc;
};

AllTags tagsOf(std::string_view file, const FoundTags& found) {
    AllTags tags;
    unlessBroken([&] {
        if (bytesFrom(file, 4).starts_with("ftyp")) return; // Exiv2 would take a HEIC for a video.
        const auto image = Exiv2::ImageFactory::open(bytesOf(file), static_cast<long>(file.size()));
        image->readMetadata();
        tags = {image->exifData(), image->xmpData(), image->iptcData()};
    });
    if (tags.exif.empty()) unlessBroken([&] { tags.exif = decodeExif(found.exif); });
    if (tags.xmp.empty() && !found.xmp.empty()) unlessBroken([&] { Exiv2::XmpParser::decode(tags.xmp, found.xmp); });
    return tags;
}

/// Outputs hold only EXIF and XMP, so what a file says elsewhere is moved there.
void keepTags(const AllTags& all, const FoundTags& found, Metadata& metadata) {
    Exiv2::ExifData exif = keptOf(all.exif);
    Exiv2::XmpData xmp = keptOf(all.xmp);
    const auto gather = [&](const char* exifKey, const char* xmpKey, const char* iptcKey, const std::string& plain) {
        std::string text = textIn(xmp, xmpKey);
        if (text.empty()) {
            text = asUtf8(plain.empty() ? textIn(all.iptc, iptcKey) : plain);
            if (!text.empty()) xmp[xmpKey] = text;
        }
        if (exifKey != nullptr && !text.empty() && textIn(exif, exifKey).empty()) exif[exifKey] = text;
    };
    gather("Exif.Image.Artist", "Xmp.dc.creator", "Iptc.Application2.Byline", found.author);
    gather("Exif.Image.Copyright", "Xmp.dc.rights", "Iptc.Application2.Copyright", found.copyright);
    gather(nullptr, "Xmp.photoshop.Credit", "Iptc.Application2.Credit", {});
    metadata.copyright = textIn(exif, "Exif.Image.Copyright");
    metadata.exif = encodeExif(exif);
    if (!xmp.empty()) Exiv2::XmpParser::encode(metadata.xmp, xmp);
}

} // namespace

std::optional<StatedColour> readTags(std::string_view file, const FoundTags& found, Metadata& metadata) {
    const std::scoped_lock lock(exivMutex);
    Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
    const AllTags tags = tagsOf(file, found);
    std::optional<StatedColour> colour;
    unlessBroken([&] {
        readGeometry(tags.exif, metadata);
        colour = colourIn(tags.exif);
    });
    unlessBroken([&] { keepTags(tags, found, metadata); });
    return colour;
}

std::string exifWithColourSpace(const Metadata& metadata) {
    const uint16_t space = isSrgbProfile(metadata.profile) ? srgbColourSpace : uncalibratedColourSpace;
    const std::scoped_lock lock(exivMutex);
    Exiv2::ExifData tags = decodeExif(metadata.exif);
    tags["Exif.Photo.ColorSpace"] = space;
    return encodeExif(tags);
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
        file << makeBox("JXL ", "\r\n\x87\n") << makeBox("ftyp", std::string_view("jxl \0\0\0\0jxl ", 12))
             << makeBox("jxlc", *stream);
    } else {
        // From 8.16 libvips writes tags too, some of them compressed.
        for (const Box& box : boxesIn(*stream)) {
            if (box.type != "Exif" && box.type != "xml " && box.type != "brob") file << box.whole;
        }
    }
    if (!metadata.exif.empty()) file << makeBox("Exif", std::string(4, '\0') + metadata.exif.substr(exifPrefix.size()));
    if (!metadata.xmp.empty()) file << makeBox("xml ", metadata.xmp);
    if (!file.flush()) throw std::system_error(errno, std::generic_category());
}

} // namespace flyaway
