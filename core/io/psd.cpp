// After Adobe's "Photoshop File Formats Specification". Channels are stored raw.
#include "io/psd.hpp"

#include <cmath>
#include <fstream>

#include "io/writer.hpp"

namespace flyaway {
namespace {

constexpr int transparencyChannel = -1;
constexpr int maskChannel = -2;

/// Big-endian.
template <int Size>
std::string number(int64_t value) {
    std::string bytes;
    for (int i = Size - 1; i >= 0; --i) bytes += static_cast<char>(value >> (8 * i));
    return bytes;
}

std::string withLength(const std::string& content) {
    return number<4>(std::ssize(content)) + content;
}

std::string padded(std::string bytes, int multiple) {
    bytes.resize(roundUp(static_cast<int>(bytes.size()), multiple));
    return bytes;
}

std::string resource(int id, const std::string& content) {
    return content.empty() ? "" : padded("8BIM" + number<2>(id) + number<2>(0) + withLength(content), 2);
}

std::string resolutionInfo(const Metadata& metadata) {
    std::string info;
    for (const double perMillimetre : {metadata.resolutionX, metadata.resolutionY}) {
        info += number<4>(std::llround(perMillimetre * 25.4 * 65536)) + number<2>(1) + number<2>(1);
    }
    return info;
}

struct Channel {
    int id;
    /// A sample from 0 to 1.
    std::function<float(Point)> value;
};

struct Layer {
    std::string name;
    bool hidden;
    std::vector<Channel> channels;
};

std::vector<Channel> channelsOf(const Picture& picture) {
    std::vector<Channel> channels;
    channels.reserve(picture.format().channels);
    for (int c = 0; c < picture.format().channels; ++c) {
        channels.push_back({c < picture.format().colourChannels() ? c : transparencyChannel,
                            [&picture, c](Point p) { return picture.value(p, c); }});
    }
    return channels;
}

std::string recordOf(const Layer& layer, Size size, int64_t channelBytes) {
    const std::string bounds = number<8>(0) + number<4>(size.height) + number<4>(size.width);
    std::string record = bounds + number<2>(std::ssize(layer.channels));
    for (const Channel& channel : layer.channels) record += number<2>(channel.id) + number<4>(channelBytes);
    const std::string mask = layer.channels.back().id == maskChannel ? bounds + number<4>(0) : "";
    const std::string name = padded(number<1>(std::ssize(layer.name)) + layer.name, 4);
    return record + "8BIMnorm" + number<1>(255) + number<1>(0) + number<1>(layer.hidden ? 2 : 0) + number<1>(0) +
           withLength(withLength(mask) + withLength("") + name);
}

void writeSamples(std::ostream& stream, const Channel& channel, const Format& format) {
    const bool wide = format.depth == Depth::U16;
    std::string row;
    for (int y = 0; y < format.size.height; ++y) {
        row.clear();
        for (int x = 0; x < format.size.width; ++x) {
            const auto sample = static_cast<unsigned>(std::lrint(channel.value({x, y}) * (wide ? 65535.F : 255.F)));
            if (wide) row += static_cast<char>(sample >> 8U);
            row += static_cast<char>(sample);
        }
        stream << row;
    }
}

} // namespace

void writePsd(const PendingFile& file, const PsdLayers& layers, const Metadata& metadata) {
    const Format format = layers.mask.format();
    checkWritable(file.target(), format);
    const int colours = layers.foreground.format().channels;
    const auto mask = [&](Point p) { return layers.mask.value(p); };
    std::array<Layer, 2> stack{
        {{"Photo", true, channelsOf(layers.photo)}, {"Cut-out", false, channelsOf(layers.foreground)}}};
    stack[1].channels.push_back({transparencyChannel, [](Point) { return 1.F; }});
    stack[1].channels.push_back({maskChannel, mask});

    // A negative count says that the merged picture's extra channel is its transparency.
    std::string records = number<2>(-std::ssize(stack));
    const auto channelBytes = static_cast<int64_t>(2 + format.bytes());
    int64_t infoBytes = 0;
    for (const Layer& layer : stack) {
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
    const std::string before = (wide ? number<8>(0) + "8BIMLr16" : "") + number<4>(infoBytes);
    const std::string after = wide ? "" : number<4>(0);

    whileWriting(file, [&] {
        std::ofstream stream(file.path(), std::ios::binary);
        stream << "8BPS" << number<2>(1) << number<6>(0) << number<2>(colours + 1) << number<4>(format.size.height)
               << number<4>(format.size.width) << number<2>(wide ? 16 : 8) << number<2>(colours == 1 ? 1 : 3)
               << withLength("");
        stream << withLength(resource(1005, resolutionInfo(metadata)) + resource(1039, metadata.profile) +
                             resource(1058, metadata.exif.empty() ? "" : metadata.exif.substr(6)) +
                             resource(1060, metadata.xmp));
        stream << number<4>(std::ssize(before) + infoBytes + std::ssize(after)) << before << records;
        for (const Layer& layer : stack) {
            for (const Channel& channel : layer.channels) writeSamples(stream << number<2>(0), channel, format);
        }
        stream << padding << after << number<2>(0);
        // Photoshop stores the merged picture over white.
        for (int c = 0; c < colours; ++c) {
            writeSamples(stream, {c, [&](Point p) { return 1 + (layers.foreground.value(p, c) - 1) * mask(p); }},
                         format);
        }
        writeSamples(stream, {transparencyChannel, mask}, format);
        if (!stream.flush()) throw std::system_error(errno, std::generic_category());
    });
}

} // namespace flyaway
