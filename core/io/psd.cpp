// After Adobe's "Photoshop File Formats Specification". Photographs are stored raw, and flat channels packed.
#include "io/psd.hpp"

#include <cmath>
#include <fstream>

#include "base/fill.hpp"
#include "flyaway/writer.hpp"
#include "io/big_endian.hpp"

namespace flyaway {
namespace {

constexpr int transparencyChannel = -1;
constexpr int maskChannel = -2;
constexpr size_t stripBytes = size_t{4} << 20;

std::string withLength(const std::string& content) {
    return bigEndian<4>(std::ssize(content)) + content;
}

std::string padded(std::string bytes, int multiple) {
    bytes.resize(roundUp(static_cast<int>(bytes.size()), multiple));
    return bytes;
}

std::string resource(int id, const std::string& content) {
    return content.empty() ? "" : padded("8BIM" + bigEndian<2>(id) + bigEndian<2>(0) + withLength(content), 2);
}

std::string resolutionInfo(const Metadata& metadata) {
    std::string info;
    for (const double perMillimetre : {metadata.resolutionX, metadata.resolutionY}) {
        info += bigEndian<4>(std::llround(perMillimetre * 25.4 * 65536)) + bigEndian<2>(1) + bigEndian<2>(1);
    }
    return info;
}

struct Channel {
    int id;
    /// One channel of a picture, or white if there is none.
    Picture picture;
    int index = 0;
    /// What stands for it in the file, if that is much shorter than its samples.
    std::string packed;

    int64_t bytes(const Format& format) const {
        return 2 + (packed.empty() ? static_cast<int64_t>(format.withChannels(1).bytes()) : std::ssize(packed));
    }
};

template <class Sample>
void fillSamples(char* to, const Channel& channel, int y) {
    const size_t step = channel.picture.format().channels;
    const size_t width = channel.picture.size().width;
    const Sample* from = &channel.picture.row<Sample>(y)[channel.index];
#pragma GCC unroll 8
    for (size_t x = 0; x < width; ++x) {
        if constexpr (sizeof(Sample) == 2) to[2 * x] = static_cast<char>(from[x * step] >> 8U);
        to[(x + 1) * sizeof(Sample) - 1] = static_cast<char>(from[x * step]);
    }
}

/// White is left as it is.
void fillRow(char* to, const Channel& channel, int y) {
    if (!channel.picture) return;
    (channel.picture.format().depth == Depth::U16 ? fillSamples<uint16_t> : fillSamples<uint8_t>)(to, channel, y);
}

/// Calls `visit` with the bytes of every `step`th row.
template <class Visit>
void forEachRow(const Channel& channel, const Format& format, int step, const Visit& visit) {
    std::string row(format.withChannels(1).rowBytes(), '\xff');
    for (int y = 0; y < format.size.height; y += step) {
        fillRow(row.data(), channel, y);
        visit(std::string_view(row));
    }
}

/// PackBits, with a piece of fixed length for each code, which is quick and loses little on flat channels.
void appendPacked(std::string& packed, std::string_view row) {
    constexpr size_t longest = 128;
    for (size_t start = 0; start < row.size(); start += longest) {
        const std::string_view piece = row.substr(start, longest);
        const auto length = static_cast<int>(piece.size());
        if (length > 1 && piece.substr(1) == piece.substr(0, length - 1)) {
            packed.append({static_cast<char>(1 - length), piece[0]});
        } else {
            packed.append(1, static_cast<char>(length - 1)).append(piece);
        }
    }
}

/// The rows' lengths and then the rows, or nothing if a trial shows that packing would not halve them.
std::string packedIfFlat(const Channel& channel, const Format& format) {
    std::string rows;
    size_t raw = 0;
    forEachRow(channel, format, format.size.height / 32 + 1, [&](std::string_view row) {
        appendPacked(rows, row);
        raw += row.size();
    });
    if (2 * rows.size() > raw) return {};
    rows.clear();
    std::string lengths;
    forEachRow(channel, format, 1, [&](std::string_view row) {
        const auto before = std::ssize(rows);
        appendPacked(rows, row);
        lengths += bigEndian<2>(std::ssize(rows) - before);
    });
    return lengths + rows;
}

std::vector<Channel> channelsOf(const PsdLayer& layer) {
    const Format& format = layer.pixels.format();
    std::vector<Channel> channels;
    channels.reserve(format.channels + 2);
    for (int c = 0; c < format.colourChannels(); ++c) channels.push_back({c, layer.pixels, c});
    channels.push_back({transparencyChannel, format.hasAlpha() ? layer.pixels : Picture(), format.colourChannels()});
    if (layer.mask) channels.push_back({maskChannel, layer.mask});
    forEachPiece(channels.size(), 1,
                 [&](size_t i, size_t /*end*/) { channels[i].packed = packedIfFlat(channels[i], format); });
    return channels;
}

std::string recordOf(const PsdLayer& layer, const std::vector<Channel>& channels) {
    const Format& format = layer.pixels.format();
    const std::string bounds = bigEndian<8>(0) + bigEndian<4>(format.size.height) + bigEndian<4>(format.size.width);
    std::string record = bounds + bigEndian<2>(std::ssize(channels));
    for (const Channel& channel : channels) record += bigEndian<2>(channel.id) + bigEndian<4>(channel.bytes(format));
    const std::string mask = layer.mask ? bounds + bigEndian<4>(0) : "";
    const std::string name = padded(bigEndian<1>(std::ssize(layer.name)) + layer.name, 4);
    return record + "8BIMnorm" + bigEndian<1>(255) + bigEndian<1>(0) + bigEndian<1>(layer.hidden ? 2 : 0) +
           bigEndian<1>(0) + withLength(withLength(mask) + withLength("") + name);
}

void writeSamples(std::ostream& stream, const Channel& channel, const Format& format) {
    stream << channel.packed;
    if (!channel.packed.empty()) return;
    // The system takes a few large writes much faster than one for each row.
    const size_t rowBytes = format.withChannels(1).rowBytes();
    const int stripRows = std::clamp(static_cast<int>(stripBytes / rowBytes), 1, format.size.height);
    std::string strip(stripRows * rowBytes, '\xff');
    for (int top = 0; top < format.size.height; top += stripRows) {
        const size_t rows = std::min(stripRows, format.size.height - top);
        forEachPiece(rows, 16, [&](size_t first, size_t end) {
            for (size_t y = first; y < end; ++y) fillRow(&strip[y * rowBytes], channel, top + static_cast<int>(y));
        });
        stream << std::string_view(strip).substr(0, rows * rowBytes);
    }
}

} // namespace

void writePsd(const PendingFile& file, std::span<const PsdLayer> layers, const Photo& merged) {
    const Format& format = merged.pixels.format();
    const Metadata& metadata = merged.metadata;
    checkWritable(file.target(), format);

    std::string records = bigEndian<2>(std::ssize(layers));
    std::vector<Channel> channels;
    for (const PsdLayer& layer : layers) {
        std::vector<Channel> own = channelsOf(layer);
        records += recordOf(layer, own);
        std::ranges::move(own, std::back_inserter(channels));
    }
    int64_t infoBytes = std::ssize(records);
    for (const Channel& channel : channels) infoBytes += channel.bytes(format);
    const std::string padding((4 - infoBytes % 4) % 4, '\0');
    infoBytes += std::ssize(padding);
    if (infoBytes + static_cast<int64_t>(format.bytes()) > INT32_MAX)
        throw Error(file.target(), "a Photoshop file holds up to 2 GB, and this would be more");
    // Layers of 16 bits go in a tagged block, after an empty list and an empty global mask.
    const bool wide = format.depth == Depth::U16;
    const std::string before = (wide ? bigEndian<8>(0) + "8BIMLr16" : "") + bigEndian<4>(infoBytes);
    const std::string after = wide ? "" : bigEndian<4>(0);

    whileWriting(file, [&] {
        std::ofstream stream(file.path(), std::ios::binary);
        stream << "8BPS" << bigEndian<2>(1) << bigEndian<6>(0) << bigEndian<2>(format.channels)
               << bigEndian<4>(format.size.height) << bigEndian<4>(format.size.width) << bigEndian<2>(wide ? 16 : 8)
               << bigEndian<2>(format.channels == 1 ? 1 : 3) << withLength("");
        stream << withLength(resource(1005, resolutionInfo(metadata)) + resource(1039, metadata.profile) +
                             resource(1058, metadata.exif.empty() ? "" : metadata.exif.substr(6)) +
                             resource(1060, metadata.xmp));
        stream << bigEndian<4>(std::ssize(before) + infoBytes + std::ssize(after)) << before << records;
        for (const Channel& channel : channels)
            writeSamples(stream << bigEndian<2>(channel.packed.empty() ? 0 : 1), channel, format);
        stream << padding << after << bigEndian<2>(0);
        for (int c = 0; c < format.channels; ++c) writeSamples(stream, {c, merged.pixels, c}, format);
        if (!stream.flush()) throw std::system_error(errno, std::generic_category());
    });
}

} // namespace flyaway
