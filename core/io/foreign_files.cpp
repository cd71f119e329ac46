#include "io/foreign_files.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "flyaway/error.hpp"
#include "io/big_endian.hpp"
#include "io/heif.hpp"

namespace flyaway {
namespace {

using namespace std::string_view_literals;

struct Signature {
    size_t offset;
    std::string_view bytes;
    const char* kind;
};

constexpr const char* rawKind = "a camera's raw file";

constexpr auto signatures = std::to_array<Signature>({
    {0, "II*\0\x10\0\0\0CR"sv, rawKind},
    {4, "ftypcrx ", rawKind},
    {6, "HEAPCCDR", rawKind},
    {0, "FUJIFILMCCD-RAW", rawKind},
    {0, "IIRO", rawKind},
    {0, "IIRS", rawKind},
    {0, "MMOR", rawKind},
    {0, "IIU\0"sv, rawKind},
    {0, "\0MRM"sv, rawKind},
    {0, "FOVb", rawKind},
    {0, "8BPS", "a Photoshop document (PSD)"},
    {0, "gimp xcf", "a GIMP document (XCF)"},
    {0, "%PDF", "a PDF document"},
    {0, "%!PS", "a PostScript document"},
    {0, "\xc5\xd0\xd3\xc6", "a PostScript document"},
    {0, "\0\0\0\x0cjP  "sv, "a JPEG 2000 picture"},
    {0, "\xff\x4f\xff\x51", "a JPEG 2000 picture"},
    {0, "II\xbc", "a JPEG XR picture"},
    {0, "#?RADIANCE", "a Radiance HDR picture"},
    {0, "#?RGBE", "a Radiance HDR picture"},
    {0, "qoif", "a QOI picture"},
    {0, "DDS ", "a DDS texture"},
    {0, "SDPX", "a DPX picture"},
    {0, "XPDS", "a DPX picture"},
    {0, "P7\n", "a PAM picture"},
    {0, "SIMPLE  =", "a FITS picture"},
    {128, "DICM", "a DICOM picture"},
    {0, "\0\0\1\0"sv, "a Windows icon"},
    {4, "ftypavis", "an AVIF animation with no still picture"},
    {4, "ftypmsf1", "a HEIC sequence with no still picture"},
    {4, "ftyp", "a video"},
    {8, "AVI ", "a video"},
    {0, "\x1a\x45\xdf\xa3", "a video"},
});

/// Most raw files are TIFFs that open with a preview. libtiff refuses the directories of some, so they are read here.
class TiffDirectory {
public:
    enum Tag { SubfileType = 254, Width = 256, Photometric = 262, SubDirectories = 330 };

    TiffDirectory(std::string_view file, uint64_t start) : file_(file) {
        constexpr uint64_t entryBytes = 12;
        constexpr uint64_t shortType = 3;
        for (uint64_t i = 0, count = start > 0 ? number(start, 2) : 0; i < count; ++i) {
            const uint64_t entry = start + 2 + i * entryBytes;
            entries_[number(entry, 2)] = {number(entry + 4, 4),
                                          number(entry + 8, number(entry + 2, 2) == shortType ? 2 : 4)};
        }
    }

    static bool isRaw(std::string_view file) {
        if (!file.starts_with("II*\0"sv) && !file.starts_with("MM\0*"sv)) return false;
        const TiffDirectory first(file, TiffDirectory(file, 0).number(4, 4));
        const auto [count, place] = first.entry(SubDirectories);
        const bool lacksPicture = first.entry(SubfileType).value % 2 == 1 || first.entry(Width).count == 0;
        if (first.holdsSensorData() || (lacksPicture && count > 0)) return true;
        for (uint64_t i = 0; i < std::min<uint64_t>(count, 8); ++i) {
            if (TiffDirectory(file, count == 1 ? place : first.number(place + 4 * i, 4)).holdsSensorData()) return true;
        }
        return false;
    }

private:
    struct Entry {
        uint64_t count = 0;
        /// Of several, where they are.
        uint64_t value = 0;
    };

    uint64_t number(uint64_t start, size_t size) const {
        std::string digits(bytesFrom(file_, start).substr(0, size));
        if (file_.starts_with("II")) std::ranges::reverse(digits);
        return bigEndianAt(digits, 0, size);
    }

    Entry entry(Tag tag) const { return entries_.contains(tag) ? entries_.at(tag) : Entry(); }

    bool holdsSensorData() const {
        constexpr uint64_t colourFilterArray = 32803;
        constexpr uint64_t linearRaw = 34892;
        return entry(Photometric).value == colourFilterArray || entry(Photometric).value == linearRaw;
    }

    std::string_view file_;
    std::map<uint64_t, Entry> entries_;
};

const char* kindOf(std::string_view bytes) {
    if (isHeif(bytes)) return nullptr;
    for (const auto& [offset, signature, kind] : signatures) {
        if (bytesFrom(bytes, offset).starts_with(signature)) return kind;
    }
    const std::string_view start = bytes.substr(0, 1024);
    if (start.starts_with('<') && start.contains("<html")) return "a web page";
    if (start.starts_with('<') && start.contains("<svg")) return "an SVG drawing";
    return TiffDirectory::isRaw(bytes) ? rawKind : nullptr;
}

} // namespace

void refuseForeignFile(std::string_view bytes) {
    const char* kind = kindOf(bytes);
    if (kind == nullptr) return;
    throw Error(std::string("it is ") + kind + ", which is not a picture that Flyaway reads. " +
                (kind == rawKind ? "Develop it to a TIFF or a JPEG first" : "Export a PNG or a TIFF from it"));
}

} // namespace flyaway
