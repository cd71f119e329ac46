#include "io/png.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <cmath>
#include <vector>

#include "base/parallel.hpp"
#include "io/big_endian.hpp"

namespace flyaway {
namespace {

using namespace std::string_literals;

constexpr size_t stripBytes = size_t{1} << 18;

/// The compressor takes no pointers to constants.
uint8_t* bytesOf(const std::string& text) {
    return reinterpret_cast<uint8_t*>(const_cast<char*>(text.data()));
}

std::string chunk(const char* type, const std::string& content) {
    const uint32_t checksum = crc32_gzip_refl(crc32_gzip_refl(0, bytesOf(type), 4), bytesOf(content), content.size());
    return bigEndian<4>(std::ssize(content)) + type + content + bigEndian<4>(checksum);
}

/// A whole zlib stream, or bare blocks that others can follow.
std::string deflated(const std::string& bytes, bool whole) {
    const auto stream = std::make_unique<isal_zstream>();
    std::string scratch(ISAL_DEF_LVL1_DEFAULT, '\0');
    std::string packed(bytes.size() + bytes.size() / 8 + size_t{4} * ISAL_DEF_MAX_HDR_SIZE, '\0');
    isal_deflate_init(stream.get());
    stream->level = 1;
    stream->level_buf = bytesOf(scratch);
    stream->level_buf_size = scratch.size();
    stream->gzip_flag = whole ? IGZIP_ZLIB : IGZIP_DEFLATE;
    stream->flush = SYNC_FLUSH;
    stream->next_in = bytesOf(bytes);
    stream->next_out = bytesOf(packed);
    stream->avail_out = packed.size();
    // Given a long start, ISA-L 2.30 now and then packs the same bytes in another way, depending on the stream's
    // address.
    const size_t start = std::min<size_t>(bytes.size(), 8);
    for (const bool isRest : {false, true}) {
        stream->avail_in = isRest ? bytes.size() - start : start;
        stream->end_of_stream = whole && isRest ? 1 : 0;
        if (isal_deflate(stream.get()) != COMP_OK || stream->avail_in > 0 || stream->avail_out == 0)
            throw Error("compressing failed");
    }
    packed.resize(stream->total_out);
    return packed;
}

/// Rows under the filter "up", with 16-bit samples turned big-endian.
std::string filteredRows(const Picture& picture, int top, int bottom) {
    const size_t length = picture.format().rowBytes();
    std::string rows((length + 1) * (bottom - top), '\2');
    const std::vector<char> nothing(top == 0 ? length : 0);
    for (int y = top; y < bottom; ++y) {
        char* __restrict to = &rows[(length + 1) * (y - top) + 1];
        const char* row = picture.row<char>(y).data();
        const char* above = y > 0 ? picture.row<char>(y - 1).data() : nothing.data();
        for (size_t i = 0; i < length; ++i) to[i] = static_cast<char>(row[i] - above[i]);
        for (size_t i = 0; i < length && picture.format().depth == Depth::U16; i += 2) std::swap(to[i], to[i + 1]);
    }
    return rows;
}

std::string headerOf(const Format& format, const Metadata& metadata) {
    const int colourType = (format.channels >= 3 ? 2 : 0) + (format.hasAlpha() ? 4 : 0);
    std::string header =
        "\x89PNG\r\n\x1a\n" + chunk("IHDR", bigEndian<4>(format.size.width) + bigEndian<4>(format.size.height) +
                                                bigEndian<1>(8 * static_cast<int>(format.depth)) +
                                                bigEndian<1>(colourType) + bigEndian<3>(0));
    if (!metadata.profile.empty()) header += chunk("iCCP", "icc\0\0"s + deflated(metadata.profile, true));
    // A grey picture may be a matte, which has no colours.
    if (metadata.profile.empty() && format.channels >= 3) header += chunk("sRGB", "\0"s);
    header += chunk("pHYs", bigEndian<4>(std::llround(metadata.resolutionX * 1000)) +
                                bigEndian<4>(std::llround(metadata.resolutionY * 1000)) + '\1');
    if (!metadata.exif.empty()) header += chunk("eXIf", metadata.exif.substr("Exif\0\0"s.size()));
    if (!metadata.xmp.empty()) header += chunk("iTXt", "XML:com.adobe.xmp\0\0\0\0\0"s + metadata.xmp);
    return header;
}

} // namespace

void writePng(Progress& progress, std::ostream& stream, const Picture& picture, const Metadata& metadata) {
    struct Strip {
        std::string bytes;
        uLong checksum = 0;
        size_t length = 0;
    };
    const int height = picture.size().height;
    const auto rows = static_cast<int>(std::max<size_t>(stripBytes / picture.format().rowBytes(), 1));
    std::vector<Strip> strips(divideUp(height, rows));
    parallelFor(progress, static_cast<int>(strips.size()), [&](int index) {
        const std::string filtered = filteredRows(picture, index * rows, std::min((index + 1) * rows, height));
        strips[index] = {chunk("IDAT", deflated(filtered, false)), isal_adler32(1, bytesOf(filtered), filtered.size()),
                         filtered.size()};
    });

    // The strips make one zlib stream between its header and an empty last block with the checksum.
    stream << headerOf(picture.format(), metadata) << chunk("IDAT", "\x78\x01");
    uLong checksum = 1;
    for (const Strip& strip : strips) {
        stream << strip.bytes;
        checksum = adler32_combine(checksum, strip.checksum, static_cast<z_off_t>(strip.length));
    }
    stream << chunk("IDAT", "\3\0"s + bigEndian<4>(checksum)) << chunk("IEND", "");
}

} // namespace flyaway
