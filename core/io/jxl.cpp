// libvips decodes the pixels. It reads no tags, and of an animation gives the last frame without a word.
#include "io/jxl.hpp"

#include "io/boxes.hpp"
#include "io/vips_reader.hpp"

namespace flyaway {
namespace {

using namespace std::string_view_literals;

constexpr VipsLoader jxlLoader{"jxlload_source", 48};
constexpr std::string_view bareSignature = "\xff\x0a";

/// Walks the first fields of a codestream (ISO/IEC 18181-1), whose bits run from the lowest.
bool isAnimated(std::string_view codestream) {
    size_t position = 8 * bareSignature.size();
    const auto bits = [&](int count) {
        uint64_t value = 0;
        for (int i = 0; i < count; ++i, ++position)
            value |= (bigEndianAt(codestream, position / 8, 1) >> position % 8 & 1U) << i;
        return value;
    };
    const auto skipSize = [&] {
        const bool small = bits(1) == 1;
        const auto skipSide = [&] { bits(small ? 5 : std::array{9, 13, 18, 30}[bits(2)]); };
        skipSide();
        if (const uint64_t ratio = bits(3); ratio == 0) skipSide();
    };
    skipSize();
    if (const bool allDefault = bits(1) == 1; allDefault) return false;
    if (const bool extraFields = bits(1) == 1; !extraFields) return false;
    bits(3); // The orientation.
    if (const bool intrinsicSize = bits(1) == 1; intrinsicSize) skipSize();
    const bool preview = bits(1) == 1;
    return !preview && bits(1) == 1;
}

} // namespace

bool isJxl(std::string_view bytes) {
    return bytes.starts_with(bareSignature) || bytes.starts_with("\0\0\0\x0cJXL "sv);
}

Format peekJxl(std::string_view bytes) {
    return jxlLoader.peek(bytes);
}

Decoded decodeJxl(std::string_view bytes) {
    Decoded decoded = jxlLoader.decode(jxlLoader.open(bytes));
    std::string_view codestream = bytes;
    if (!bytes.starts_with(bareSignature)) {
        const std::string_view exif = boxIn(bytes, "Exif").content;
        if (!exif.empty()) decoded.tags.exif = bytesFrom(exif, 4 + bigEndianAt(exif, 0, 4));
        if (decoded.tags.xmp.empty()) decoded.tags.xmp = boxIn(bytes, "xml ").content;
        if (!boxIn(bytes, "jhgm").type.empty()) decoded.remarks.emplace_back(gainMapRemark);
        codestream = boxIn(bytes, "jxlc").content;
        if (codestream.empty()) codestream = bytesFrom(boxIn(bytes, "jxlp").content, 4);
    }
    if (isAnimated(codestream)) decoded.remarks.emplace_back("is animated. Only one of its frames is used.");
    return decoded;
}

} // namespace flyaway
