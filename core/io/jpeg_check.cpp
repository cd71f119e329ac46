#include "io/jpeg_check.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>
#include <vector>

#include <jpeglib.h>

#include <jerror.h>

#include "base/error.hpp"

namespace flyaway {
namespace {

[[noreturn]] void fail(j_common_ptr reader) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    reader->err->format_message(reader, message.data());
    throw Error(std::string("the file is damaged or cut off (") + message.data() + ")");
}

/// A damaged scan often ends early, and its rest then shows up as bytes before the next marker.
bool isPadding(const jpeg_decompress_struct& reader) {
    constexpr int fewBytes = 16;
    constexpr int markerBytes = 2;
    const int count = reader.err->msg_parm.i[0];
    const int marker = reader.err->msg_parm.i[1];
    if (marker >= JPEG_RST0 && marker < JPEG_RST0 + 8) return false;
    if (reader.input_scan_number == 0 || count <= fewBytes) return true;
    const JOCTET* last = reader.src->next_input_byte - 1;
    return std::all_of(last - fewBytes, last - markerBytes, [&](JOCTET byte) { return byte == last[-fewBytes]; });
}

void judge(j_common_ptr reader, int level) {
    if (level >= 0) return;
    const int code = reader->err->msg_code;
    if (code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL) return;
    if (code == JWRN_EXTRANEOUS_DATA && isPadding(*reinterpret_cast<j_decompress_ptr>(reader))) return;
    fail(reader);
}

} // namespace

void checkJpeg(std::string_view bytes) {
    jpeg_error_mgr errors{};
    jpeg_decompress_struct reader{};
    reader.err = jpeg_std_error(&errors);
    errors.error_exit = fail;
    errors.emit_message = judge;
    jpeg_create_decompress(&reader);
    const std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> owner(&reader,
                                                                                            jpeg_destroy_decompress);
    jpeg_mem_src(&reader, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_read_header(&reader, TRUE);
    reader.scale_denom = 8; // All the data is still read, and little is computed.
    jpeg_start_decompress(&reader);
    std::vector<JSAMPLE> row(static_cast<size_t>(reader.output_width) * reader.output_components);
    for (JSAMPROW rows = row.data(); reader.output_scanline < reader.output_height;)
        jpeg_read_scanlines(&reader, &rows, 1);
    jpeg_finish_decompress(&reader);
}

} // namespace flyaway
