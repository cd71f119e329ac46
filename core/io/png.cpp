#include "io/png.hpp"

#include <zlib.h>

#include <cmath>
#include <vector>

#include "base/parallel.hpp"
#include "io/big_endian.hpp"

namespace flyaway {
namespace {

using namespace std::string_literals;

constexpr size_t stripBytes = size_t{1} << 18;

const Bytef* bytesOf(const std::string& text) {
    return reinterpret_cast<const Bytef*>(text.data());
}

std::string chunk(const char* type, const std::string& content) {
    const std::string checked = type + content;
    return bigEndian<4>(std::ssize(content)) + checked + bigEndian<4>(crc32_z(0, bytesOf(checked), checked.size()));
}

/// `flush` is Z_FINISH for a whole zlib stream, or Z_SYNC_FLUSH for bare blocks that others can follow.
std::string deflated(const std::string& bytes, int strategy, int flush) {
    z_stream stream{};
    if (deflateInit2(&stream, 1, Z_DEFLATED, flush == Z_FINISH ? 15 : -15, 8, strategy) != Z_OK) throw std::bad_alloc();
    std::string packed(deflateBound(&stream, bytes.size()) + 16, '\0');
    stream.next_in = const_cast<Bytef*>(bytesOf(bytes));
    stream.avail_in = bytes.size();
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = packed.size();
    deflate(&stream, flush);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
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
        const char* above = y > 0 ? row - length : nothing.data();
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
    if (!metadata.profile.empty())
        header += chunk("iCCP", "icc\0\0"s + deflated(metadata.profile, Z_DEFAULT_STRATEGY, Z_FINISH));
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
    parallelFor(progress, static_cast<int>(strips.size()), [&](int index, int) {
        const std::string filtered = filteredRows(picture, index * rows, std::min((index + 1) * rows, height));
        // What filtering leaves of a photo is noise and runs of zeros, so a search for longer repeats finds little.
        strips[index] = {chunk("IDAT", deflated(filtered, Z_RLE, Z_SYNC_FLUSH)),
                         adler32_z(1, bytesOf(filtered), filtered.size()), filtered.size()};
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
