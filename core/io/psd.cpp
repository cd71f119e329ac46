// After Adobe's "Photoshop File Formats Specification". Channels are stored raw.
#include "io/psd.hpp"

#include <cmath>
#include <fstream>

#include "flyaway/writer.hpp"
#include "io/big_endian.hpp"

namespace flyaway {
namespace {

constexpr int transparencyChannel = -1;
constexpr int maskChannel = -2;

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
};

struct PsdLayer {
    std::string name;
    bool hidden;
    std::vector<Channel> channels;
};

std::vector<Channel> channelsOf(const Picture& picture) {
    std::vector<Channel> channels;
    channels.reserve(picture.format().channels);
    for (int c = 0; c < picture.format().channels; ++c) {
        channels.push_back({c < picture.format().colourChannels() ? c : transparencyChannel, picture, c});
    }
    return channels;
}

std::string recordOf(const PsdLayer& layer, Size size, int64_t channelBytes) {
    const std::string bounds = bigEndian<8>(0) + bigEndian<4>(size.height) + bigEndian<4>(size.width);
    std::string record = bounds + bigEndian<2>(std::ssize(layer.channels));
    for (const Channel& channel : layer.channels) record += bigEndian<2>(channel.id) + bigEndian<4>(channelBytes);
    const std::string mask = layer.channels.back().id == maskChannel ? bounds + bigEndian<4>(0) : "";
    const std::string name = padded(bigEndian<1>(std::ssize(layer.name)) + layer.name, 4);
    return record + "8BIMnorm" + bigEndian<1>(255) + bigEndian<1>(0) + bigEndian<1>(layer.hidden ? 2 : 0) +
           bigEndian<1>(0) + withLength(withLength(mask) + withLength("") + name);
}

template <class Sample>
void writeRows(std::ostream& stream, const Channel& channel, Size size) {
    const size_t step = channel.picture.format().channels;
    std::string row(size.width * sizeof(Sample), '\xff');
    char* const to = row.data();
    for (int y = 0; y < size.height; ++y) {
        const Sample* from = channel.picture ? &channel.picture.row<Sample>(y)[channel.index] : nullptr;
        for (size_t x = 0; from != nullptr && x < static_cast<size_t>(size.width); ++x) {
            if constexpr (sizeof(Sample) == 2) to[2 * x] = static_cast<char>(from[x * step] >> 8U);
            to[(x + 1) * sizeof(Sample) - 1] = static_cast<char>(from[x * step]);
        }
        stream << row;
    }
}

void writeSamples(std::ostream& stream, const Channel& channel, const Format& format) {
    (format.depth == Depth::U16 ? writeRows<uint16_t> : writeRows<uint8_t>)(stream, channel, format.size);
}

} // namespace

void writePsd(const PendingFile& file, const PsdPictures& layers, const Metadata& metadata) {
    const Format format = layers.mask.format();
    checkWritable(file.target(), format);
    const int colours = layers.foreground.format().channels;
    std::array<PsdLayer, 2> stack{
        {{"Photo", true, channelsOf(layers.photo)}, {"Cut-out", false, channelsOf(layers.foreground)}}};
    stack[1].channels.push_back({transparencyChannel});
    stack[1].channels.push_back({maskChannel, layers.mask});

    // A negative count says that the merged picture's extra channel is its transparency.
    std::string records = bigEndian<2>(-std::ssize(stack));
    const auto channelBytes = static_cast<int64_t>(2 + format.bytes());
    int64_t infoBytes = 0;
    for (const PsdLayer& layer : stack) {
        records += recordOf(layer, format.size, channelBytes);
        infoBytes += channelBytes * std::ssize(layer.channels);
    }
    infoBytes += std::ssize(records);
    const std::string padding((4 - infoBytes % 4) % 4, '\0');
    infoBytes += std::ssize(padding);
    if (infoBytes + (colours + 1) * channelBytes > INT32_MAX)
        throw Error(file.target(), "a Photoshop file holds up to 2 GB, and this would be more");
    // Layers of 16 bits go in a tagged block, after an empty list and an empty global mask.
    const bool wide = format.depth == Depth::U16;
    const std::string before = (wide ? bigEndian<8>(0) + "8BIMLr16" : "") + bigEndian<4>(infoBytes);
    const std::string after = wide ? "" : bigEndian<4>(0);

    whileWriting(file, [&] {
        std::ofstream stream(file.path(), std::ios::binary);
        stream << "8BPS" << bigEndian<2>(1) << bigEndian<6>(0) << bigEndian<2>(colours + 1)
               << bigEndian<4>(format.size.height) << bigEndian<4>(format.size.width) << bigEndian<2>(wide ? 16 : 8)
               << bigEndian<2>(colours == 1 ? 1 : 3) << withLength("");
        stream << withLength(resource(1005, resolutionInfo(metadata)) + resource(1039, metadata.profile) +
                             resource(1058, metadata.exif.empty() ? "" : metadata.exif.substr(6)) +
                             resource(1060, metadata.xmp));
        stream << bigEndian<4>(std::ssize(before) + infoBytes + std::ssize(after)) << before << records;
        for (const PsdLayer& layer : stack) {
            for (const Channel& channel : layer.channels) writeSamples(stream << bigEndian<2>(0), channel, format);
        }
        stream << padding << after << bigEndian<2>(0);
        for (const Channel& channel : channelsOf(layers.overWhite)) writeSamples(stream, channel, format);
        writeSamples(stream, {transparencyChannel, layers.mask}, format);
        if (!stream.flush()) throw std::system_error(errno, std::generic_category());
    });
}

} // namespace flyaway
