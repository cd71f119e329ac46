// libvips either passes over damage in a JPEG or refuses harmless quirks too, so libjpeg is asked directly.
#include "io/jpeg.hpp"

#include <array>
#include <cstdio>
#include <cstring>
#include <utility>

#include <jpeglib.h>

#include <jerror.h>

#include "io/limits.hpp"
#include "io/vips_reader.hpp"

namespace flyaway {
namespace {

using namespace std::string_view_literals;

/// So many stray bytes may be an encoder's padding.
constexpr size_t fewBytes = 16;

bool isOneByteRepeated(std::string_view bytes) {
    return bytes.empty() || bytes.find_first_not_of(bytes.front()) == std::string_view::npos;
}

/// A damaged scan often ends early, and its rest then shows up as bytes before the next marker.
bool isPadding(std::string_view stray) {
    return stray.size() <= fewBytes || isOneByteRepeated(stray.substr(stray.size() - fewBytes));
}

class JpegReader {
public:
    explicit JpegReader(std::string_view bytes) : bytes_(bytes) {
        state_.err = jpeg_std_error(&errors_);
        state_.client_data = this;
        errors_.error_exit = fail;
        errors_.emit_message = [](j_common_ptr state, int level) {
            if (level < 0 && !static_cast<JpegReader*>(state->client_data)->isHarmless()) fail(state);
        };
        jpeg_create_decompress(&state_);
        jpeg_mem_src(&state_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
        for (const int marker : {exifMarker, profileMarker}) jpeg_save_markers(&state_, marker, 0xffff);
        jpeg_read_header(&state_, TRUE);
        checkPictureSize(state_.image_width, state_.image_height);
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;

    Format format() const {
        return {{static_cast<int>(state_.image_width), static_cast<int>(state_.image_height)},
                state_.num_components,
                Depth::U8};
    }

    Decoded decode() {
        if (state_.out_color_space == JCS_UNKNOWN) throw std::runtime_error("unsupported number of channels");
        Decoded decoded{.metadata = {.profile = profile()}, .tags = {std::string(segment(exifMarker, "Exif\0\0"sv))}};
        if (state_.density_unit != 0 && state_.X_density > 1 && state_.Y_density > 1) {
            const double millimetres = state_.density_unit == 1 ? 25.4 : 10;
            decoded.metadata.resolutionX = state_.X_density / millimetres;
            decoded.metadata.resolutionY = state_.Y_density / millimetres;
        }
        if (hasGainMap()) decoded.remarks.emplace_back(gainMapRemark);
        decoded.pixels = readPixels();
        checkEnd();
        if (state_.out_color_space == JCS_CMYK) convertInks(decoded);
        return decoded;
    }

private:
    static constexpr int exifMarker = JPEG_APP0 + 1;
    static constexpr int profileMarker = JPEG_APP0 + 2;

    [[noreturn]] static void fail(j_common_ptr state) {
        const int code = state->err->msg_code;
        if (code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
        std::array<char, JMSG_LENGTH_MAX> message{};
        state->err->format_message(state, message.data());
        // Within a scan, the marker of another kind of JPEG is only damage.
        const bool inHeader = reinterpret_cast<j_decompress_ptr>(state)->input_scan_number == 0;
        if (code == JERR_SOF_UNSUPPORTED && !inHeader) throw std::runtime_error("a stray marker");
        if (code == JERR_IMAGE_TOO_BIG) throw std::runtime_error(std::string("unsupported size: ") + message.data());
        throw std::runtime_error(message.data());
    }

    size_t position() const { return ranOut_ ? bytes_.size() : bytes_.size() - state_.src->bytes_in_buffer; }

    bool isHarmless() {
        switch (errors_.msg_code) {
            case JWRN_JFIF_MAJOR:
            case JWRN_ADOBE_XFORM:
            case JWRN_NOT_SEQUENTIAL:
            case JWRN_BOGUS_ICC: return true;
            case JWRN_JPEG_EOF:
                // The Huffman decoder looks ahead, and warns again if it really lacks data.
                ranOut_ = true;
                return state_.input_scan_number > 0 && state_.arith_code == FALSE;
            case JWRN_EXTRANEOUS_DATA: {
                const auto count = std::min<size_t>(errors_.msg_parm.i[0], position());
                const int marker = errors_.msg_parm.i[1];
                if (marker >= JPEG_RST0 && marker < JPEG_RST0 + 8) return false;
                return state_.input_scan_number == 0 || isPadding(bytes_.substr(position() - count, count));
            }
            default: return false;
        }
    }

    std::string_view segment(int marker, std::string_view start) const {
        for (const jpeg_marker_struct* saved = state_.marker_list; saved != nullptr; saved = saved->next) {
            const std::string_view content(reinterpret_cast<const char*>(saved->data), saved->data_length);
            if (saved->marker == marker && content.starts_with(start)) return content;
        }
        return {};
    }

    std::string profile() {
        JOCTET* data = nullptr;
        unsigned size = 0;
        if (jpeg_read_icc_profile(&state_, &data, &size) == FALSE) return {};
        const std::unique_ptr<JOCTET, decltype(&std::free)> owner(data, std::free);
        return {reinterpret_cast<const char*>(data), size};
    }

    /// It is a second picture after the first, which Adobe, ISO 21496 and Apple each mark in their own way.
    bool hasGainMap() const {
        const auto isFound = [&](std::string_view mark) {
            return memmem(bytes_.data(), bytes_.size(), mark.data(), mark.size()) != nullptr;
        };
        return !segment(profileMarker, "MPF\0"sv).empty() &&
               std::ranges::any_of(std::array{"ns.adobe.com/hdr-gain-map"sv, "urn:iso:std:iso:ts:21496"sv,
                                              "urn:com:apple:photo:2020:aux:hdrgainmap"sv},
                                   isFound);
    }

    bool hasAllCoefficients() const {
        for (int c = 0; c < state_.num_components; ++c) {
            const bool whole = state_.progressive_mode == FALSE
                                   ? state_.comp_info[c].quant_table != nullptr
                                   : std::ranges::all_of(state_.coef_bits[c], [](int lacking) { return lacking == 0; });
            if (!whole) return false;
        }
        return true;
    }

    /// Stops at the last scan, since what follows it need not be JPEG.
    void readScans() {
        int reached = 0;
        do {
            reached = jpeg_consume_input(&state_);
        } while (reached != JPEG_REACHED_EOI && !(reached == JPEG_SCAN_COMPLETED && hasAllCoefficients()));
        if (ranOut_ && !hasAllCoefficients()) throw std::runtime_error("its last scans are missing");
        jpeg_start_output(&state_, state_.input_scan_number);
    }

    Picture readPixels() {
        WritablePicture pixels(format());
        state_.buffered_image = jpeg_has_multiple_scans(&state_);
        jpeg_start_decompress(&state_);
        if (state_.buffered_image != FALSE) readScans();
        std::vector<JSAMPROW> rows(state_.output_height);
        for (size_t y = 0; y < rows.size(); ++y) rows[y] = pixels.row<JSAMPLE>(static_cast<int>(y)).data();
        while (state_.output_scanline < state_.output_height)
            jpeg_read_scanlines(&state_, &rows[state_.output_scanline], state_.output_height - state_.output_scanline);
        return pixels;
    }

    /// Some cameras write a trailer in place of the end marker, so only the signs of damage count.
    void checkEnd() {
        if (state_.unread_marker != 0 || jpeg_input_complete(&state_) != FALSE) return;
        const std::string_view rest = bytes_.substr(position());
        size_t marker = 0;
        while (marker + 1 < rest.size() &&
               (rest[marker] != '\xff' || rest[marker + 1] == '\0' || rest[marker + 1] == '\xff'))
            ++marker;
        if (rest.substr(marker).starts_with("\xff\xd9")) {
            if (!isPadding(rest.substr(0, marker))) throw std::runtime_error("its pixels end before their data does");
        } else if (isOneByteRepeated(bytes_.substr(position() - fewBytes, 2 * fewBytes))) {
            // The zeros of an unfinished download decode without complaint.
            throw std::runtime_error("the last of its pixels are only filling");
        }
    }

    /// Adobe stores inks inverted, and so does everyone else.
    static void convertInks(Decoded& decoded) {
        vips::VImage inks = toVips(decoded.pixels)
                                .invert()
                                .copy(vips::VImage::option()->set("interpretation", VIPS_INTERPRETATION_CMYK));
        const std::string profile = std::exchange(decoded.metadata.profile, {});
        if (!profile.empty())
            vips_image_set_blob_copy(inks.get_image(), VIPS_META_ICC_NAME, profile.data(), profile.size());
        decoded.pixels = fromVips(cmykToSrgb(inks));
        decoded.colour = StatedColour();
    }

    std::string_view bytes_;
    bool ranOut_ = false;
    jpeg_error_mgr errors_{};
    jpeg_decompress_struct state_{};
    /// Frees the state, also when the constructor throws.
    std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> owner_{&state_,
                                                                                       jpeg_destroy_decompress};
};

} // namespace

bool isJpeg(std::string_view bytes) {
    return bytes.starts_with("\xff\xd8");
}

Format peekJpeg(std::string_view bytes) {
    return JpegReader(bytes).format();
}

Decoded decodeJpeg(std::string_view bytes) {
    return JpegReader(bytes).decode();
}

} // namespace flyaway
