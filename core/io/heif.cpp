// libvips decodes the pixels, and passes over what the container (ISO/IEC 23008-12) says they mean.
#include "io/heif.hpp"

#include <map>

#include "flyaway/error.hpp"
#include "io/boxes.hpp"
#include "io/premultiplied.hpp"
#include "io/vips_reader.hpp"

namespace flyaway {
namespace {

constexpr VipsLoader heifLoader{"heifload_source", 24};

using Item = uint64_t;
/// A "full" box starts with a version and flags.
constexpr size_t versionAndFlags = 4;

/// Item numbers grew from two bytes to four at some version of each box.
size_t itemBytes(std::string_view fullBox, uint64_t wideVersion) {
    return bigEndianAt(fullBox, 0, 1) >= wideVersion ? 4 : 2;
}

struct Reference {
    std::string_view type;
    Item from = 0;
    std::vector<Item> to;
};

/// The file's `meta` box: its items, what each is, and how they belong together.
class Items {
public:
    explicit Items(std::string_view file)
        : file_(file), meta_(bytesFrom(boxIn(file, "meta").content, versionAndFlags)), iref_(boxIn(meta_, "iref")) {
        for (const Box& box : boxesIn(file)) {
            if (box.cutOff && (box.type == "meta" || box.type == "mdat")) throw Error("the file is cut off");
        }
        const std::string_view primary = boxIn(meta_, "pitm").content;
        primary_ = bigEndianAt(primary, versionAndFlags, itemBytes(primary, 1));
        readTypes();
        readReferences();
        readProperties();
    }

    /// Of the picture, or else of its first tile.
    std::optional<StatedColour> colour() const {
        std::vector<Item> items{primary_};
        for (const Reference& reference : references_) {
            if (reference.type == "dimg" && reference.from == primary_ && !reference.to.empty())
                items.push_back(reference.to.front());
        }
        for (const Item item : items) {
            for (auto [next, end] = properties_.equal_range(item); next != end; ++next) {
                const Box& box = next->second;
                if (box.type == "colr" && box.content.starts_with("nclx")) {
                    return colourOfCodes(static_cast<int>(bigEndianAt(box.content, 4, 2)),
                                         static_cast<int>(bigEndianAt(box.content, 6, 2)));
                }
            }
        }
        return std::nullopt;
    }

    bool isPremultiplied() const {
        return std::ranges::any_of(references_,
                                   [&](const Reference& each) { return each.type == "prem" && each.from == primary_; });
    }

    bool hasGainMap() const {
        return !toneMaps_.empty() || std::ranges::any_of(properties_, [](const auto& property) {
            return property.second.type == "auxC" && property.second.content.contains("hdrgainmap");
        });
    }

    /// iOS 18 ties its tags and auxiliary pictures to both the picture and a tone-mapped version of it, which libheif
    /// refuses before 1.18. This is the file without those ties, or nothing if it has none.
    std::string withoutToneMaps() const {
        const auto isToneMap = [&](Item item) { return std::ranges::contains(toneMaps_, item); };
        const auto number = [&](Item item) { return bigEndian<4>(item).substr(4 - itemBytes(iref_.content, 1)); };
        std::string kept(iref_.content.substr(0, versionAndFlags));
        for (Reference reference : references_) {
            std::erase_if(reference.to, isToneMap);
            if (isToneMap(reference.from) || reference.to.empty()) continue;
            std::string content = number(reference.from) + bigEndian<2>(reference.to.size());
            for (const Item item : reference.to) content += number(item);
            kept += makeBox(reference.type, content);
        }
        kept = makeBox("iref", kept);
        // Nothing may move, so a box of padding takes the place of what went.
        const size_t size = iref_.whole.size();
        if (toneMaps_.empty() || kept.size() + 8 > size) return {};
        kept += makeBox("free", std::string(size - kept.size() - 8, '\0'));
        return std::string(file_).replace(iref_.whole.data() - file_.data(), size, kept);
    }

private:
    void readTypes() {
        const std::string_view list = boxIn(meta_, "iinf").content;
        for (const Box& entry : boxesIn(bytesFrom(list, versionAndFlags + itemBytes(list, 1)))) {
            const size_t width = itemBytes(entry.content, 3);
            if (bytesFrom(entry.content, versionAndFlags + width + 2).starts_with("tmap"))
                toneMaps_.push_back(bigEndianAt(entry.content, versionAndFlags, width));
        }
    }

    void readReferences() {
        const size_t width = itemBytes(iref_.content, 1);
        for (const Box& box : boxesIn(bytesFrom(iref_.content, versionAndFlags))) {
            Reference& reference = references_.emplace_back(Reference{box.type, bigEndianAt(box.content, 0, width)});
            for (size_t at = width + 2; at + width <= box.content.size(); at += width)
                reference.to.push_back(bigEndianAt(box.content, at, width));
        }
    }

    void readProperties() {
        const std::string_view both = boxIn(meta_, "iprp").content;
        const std::vector<Box> all = boxesIn(boxIn(both, "ipco").content);
        const std::string_view ties = boxIn(both, "ipma").content;
        const size_t width = itemBytes(ties, 1);
        const size_t indexBytes = 1 + bigEndianAt(ties, 3, 1) % 2;
        for (size_t at = versionAndFlags + 4; at + width < ties.size();) {
            const Item item = bigEndianAt(ties, at, width);
            const uint64_t count = bigEndianAt(ties, at + width, 1);
            at += width + 1;
            for (uint64_t i = 0; i < count; ++i, at += indexBytes) {
                // Indices count from 1, below a bit that marks the essential ones.
                const uint64_t index = bigEndianAt(ties, at, indexBytes) % (uint64_t{1} << (8 * indexBytes - 1));
                if (index >= 1 && index <= all.size()) properties_.emplace(item, all[index - 1]);
            }
        }
    }

    std::string_view file_;
    std::string_view meta_;
    Box iref_;
    Item primary_ = 0;
    std::vector<Item> toneMaps_;
    std::vector<Reference> references_;
    std::multimap<Item, Box> properties_;
};

bool hasBrand(std::string_view bytes, std::string_view brand) {
    return bytesFrom(bytes, 4).starts_with("ftyp") && boxIn(bytes, "ftyp").content.contains(brand);
}

/// libvips knows XMP only by its first letters, and keeps a packet with a header under another name.
std::string xmpOf(const vips::VImage& image) {
    constexpr int mostBlocks = 16;
    for (int block = 0; block < mostBlocks; ++block) {
        std::string text = blobOf(image, ("heif-mime-" + std::to_string(block)).c_str());
        if (text.contains("rdf:RDF")) return text;
    }
    return {};
}

} // namespace

bool isHeif(std::string_view bytes) {
    return std::ranges::any_of(std::array{"mif1", "heic", "heix", "avif"},
                               [&](const char* brand) { return hasBrand(bytes, brand); });
}

bool isAvif(std::string_view bytes) {
    return hasBrand(bytes, "avif");
}

Format peekHeif(std::string_view bytes) {
    const Items items(bytes);
    const std::string mended = items.withoutToneMaps();
    const Format format = heifLoader.peek(mended.empty() ? bytes : mended);
    const bool hdr = items.colour().value_or(StatedColour()).range != StatedColour::Standard;
    return hdr ? format.with(Depth::F32) : format;
}

Decoded decodeHeif(std::string_view bytes) {
    const Items items(bytes);
    const std::string mended = items.withoutToneMaps();
    const vips::VImage image = heifLoader.open(mended.empty() ? bytes : mended);
    // libvips shifts 10 and 12 bits up without scaling them, which falls short of white and of opaque.
    const int bits = image.get_typeof("heif-bitdepth") != 0 ? image.get_int("heif-bitdepth") : 8;
    Decoded decoded = heifLoader.decode(image, bits > 8 && bits < 16 ? 65536 - (1 << (16 - bits)) : 0);
    if (items.isPremultiplied()) {
        WritablePicture straight = decoded.pixels.copy();
        unpremultiply(straight);
        decoded.pixels = std::move(straight);
    }
    decoded.colour = items.colour();
    if (decoded.tags.xmp.empty()) decoded.tags.xmp = xmpOf(image);
    if (items.hasGainMap()) decoded.remarks.emplace_back(gainMapRemark);
    if (!boxIn(bytes, "moov").type.empty()) decoded.remarks.emplace_back(animationRemark);
    return decoded;
}

} // namespace flyaway
