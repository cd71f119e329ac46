// libvips decodes the pixels, and passes over the chunks that say what they mean.
#include "io/png_reader.hpp"

#include <map>

#include "io/big_endian.hpp"
#include "io/vips_reader.hpp"

namespace flyaway {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
/// An interlaced file is decoded whole.
constexpr VipsLoader pngLoader{"pngload_source", 0};
constexpr VipsLoader interlacedLoader{"pngload_source", 8};

class Chunks {
public:
    explicit Chunks(std::string_view file) {
        constexpr size_t framing = 12;
        for (std::string_view rest = bytesFrom(file, signature.size()); rest.size() >= framing;) {
            const uint64_t length = bigEndianAt(rest, 0, 4);
            const std::string_view type = rest.substr(4, 4);
            if (type == "IEND") break;
            if (type != "IDAT") chunks_.emplace(type, rest.substr(8, length));
            rest = bytesFrom(rest, length + framing);
        }
    }

    /// Empty if there is none.
    std::string_view operator[](std::string_view type) const {
        const auto [first, end] = chunks_.equal_range(type);
        return first == end ? std::string_view() : first->second;
    }

    /// Plain or uncompressed international text. `keyword` ends in its zero.
    std::string text(std::string_view keyword) const {
        for (const auto& [type, content] : chunks_) {
            if (!content.starts_with(keyword)) continue;
            const std::string_view rest = content.substr(keyword.size());
            if (type == "tEXt" || (type == "iTXt" && rest.starts_with('\0')))
                return std::string(rest.substr(rest.rfind('\0') + 1));
        }
        return {};
    }

private:
    std::multimap<std::string_view, std::string_view> chunks_;
};

/// In the order of the PNG specification: cICP, then a profile, then sRGB, then cHRM and gAMA.
void readColour(const Chunks& chunks, Decoded& decoded) {
    const auto fraction = [&](std::string_view type, size_t index) {
        return static_cast<double>(bigEndianAt(chunks[type], 4 * index, 4)) / 100'000;
    };
    if (const std::string_view codes = chunks["cICP"]; codes.size() == 4) {
        decoded.colour = colourOfCodes(codes[0], codes[1]);
        decoded.colour->narrow = codes[3] == 0;
        decoded.metadata.profile.clear();
    } else if (!chunks["sRGB"].empty()) {
        decoded.colour = StatedColour();
    } else if (!chunks["cHRM"].empty() || !chunks["gAMA"].empty()) {
        Chromaticities stated = srgbChromaticities;
        // The chunk has white first.
        for (size_t i = 0; i < stated.size() && !chunks["cHRM"].empty(); ++i) stated[i] = fraction("cHRM", (i + 2) % 8);
        const double encoding = fraction("gAMA", 0);
        decoded.colour = colourOfGamma(stated, encoding > 0 ? 1 / encoding : 0);
    }
}

} // namespace

bool isPng(std::string_view bytes) {
    return bytes.starts_with(signature);
}

Format peekPng(std::string_view bytes) {
    return pngLoader.peek(bytes);
}

Decoded decodePng(std::string_view bytes) {
    const Chunks chunks(bytes);
    if (!chunks["CgBI"].empty())
        throw Error("it is a PNG in the private form of iOS apps, which Flyaway does not read");
    const VipsLoader& loader = bigEndianAt(chunks["IHDR"], 12, 1) == 0 ? pngLoader : interlacedLoader;
    Decoded decoded = loader.decode(loader.open(bytes));
    // libvips misses EXIF that comes after the pixels.
    decoded.orientation.reset();
    decoded.tags = {std::string(chunks["eXIf"]), decoded.tags.xmp, chunks.text("Author\0"sv),
                    chunks.text("Copyright\0"sv)};
    readColour(chunks, decoded);
    if (bigEndianAt(chunks["acTL"], 0, 4) > 1) decoded.remarks.emplace_back(animationRemark);
    constexpr uint64_t indexed = 3;
    const std::string_view palette = bigEndianAt(chunks["IHDR"], 9, 1) == indexed ? chunks["PLTE"] : "";
    for (size_t i = 0; i + 3 <= palette.size(); i += 3) {
        const auto part = [&](size_t c) { return static_cast<uint8_t>(palette[i + c]); };
        decoded.palette.push_back({part(0), part(1), part(2)});
    }
    return decoded;
}

} // namespace flyaway
