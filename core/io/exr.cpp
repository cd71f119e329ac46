#include "io/exr.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>

#include <fstream>
#include <mutex>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/headroom.hpp"
#include "io/limits.hpp"
#include "io/premultiplied.hpp"

namespace flyaway {
namespace {

using Names = std::vector<std::string>;

void startExr() {
    static std::once_flag started;
    std::call_once(started, [] {
        checkHeadroom(0);
        Imf::setGlobalThreadCount(threadCount());
        Imf::Header::setMaxImageSize(longestSide, longestSide);
        Imf::Header::setMaxTileSize(longestSide, longestSide);
    });
}

Rect rectOf(const Imath::Box2i& box) {
    checkPictureSize(int64_t{box.max.x} - box.min.x + 1, int64_t{box.max.y} - box.min.y + 1);
    return {box.min.x, box.min.y, box.max.x + 1, box.max.y + 1};
}

/// The channels that make a picture.
struct ChannelSet {
    int part = 0;
    /// Empty, or a name and a dot.
    std::string prefix;
    Names channels;
};

Names channelsOf(const Imf::Header& header, const std::string& prefix) {
    const auto has = [&](const char* name) { return header.channels().findChannel(prefix + name) != nullptr; };
    Names names;
    if (has("R") && has("G") && has("B")) {
        names = {prefix + "R", prefix + "G", prefix + "B"};
    } else if (has("RY")) {
        return {};
    } else if (has("Y") && !has("X")) { // X and Y are a pass of vectors.
        names = {prefix + "Y"};
    }
    if (has("A")) names.push_back(prefix + "A");
    return names;
}

/// Colour comes before grey, and then the unnamed layer, and then what renderers call their finished picture.
int rankOf(const ChannelSet& layer) {
    const std::string name = "." + folded(layer.prefix);
    const auto endsName = [&](const char* word) { return name.ends_with(word); };
    const bool finished = std::ranges::any_of(std::array{".combined.", ".beauty.", ".rgba.", ".image."}, endsName);
    return (layer.channels.size() >= 3 ? 4 : 0) + (layer.prefix.empty() ? 2 : 0) + (finished ? 1 : 0);
}

ChannelSet pictureIn(const Imf::MultiPartInputFile& file) {
    std::vector<ChannelSet> layers;
    for (int part = 0; part < file.parts(); ++part) {
        const Imf::Header& header = file.header(part);
        if (header.hasType() && Imf::isDeepData(header.type())) continue;
        std::set<std::string> names;
        header.channels().layers(names);
        layers.push_back({part, "", channelsOf(header, "")});
        for (const std::string& name : names) layers.push_back({part, name + ".", channelsOf(header, name + ".")});
    }
    if (layers.empty()) throw Error("it is a deep EXR, which Flyaway does not read. Flatten it first");
    std::erase_if(layers, [](const ChannelSet& layer) { return layer.channels.empty(); });
    if (layers.empty()) throw Error("the EXR has neither R, G and B channels nor a plain Y");
    return *std::ranges::max_element(layers, {}, rankOf);
}

size_t channelCountOf(const Imf::MultiPartInputFile& file) {
    size_t count = 0;
    for (int part = 0; part < file.parts(); ++part) {
        const Imf::ChannelList& channels = file.header(part).channels();
        for (auto channel = channels.begin(); channel != channels.end(); ++channel) ++count;
    }
    return count;
}

StatedColour colourOf(const Imf::Header& header) {
    StatedColour colour{.curve = {}};
    if (!Imf::hasChromaticities(header)) return colour;
    const auto& [red, green, blue, white] = Imf::chromaticities(header);
    colour.chromaticities = {red.x, red.y, green.x, green.y, blue.x, blue.y, white.x, white.y};
    return colour;
}

/// The stored pixels, which cover `data`, as they lie in `display`.
Picture shownIn(Rect display, const Picture& stored, Rect data) {
    if (data == display) return stored;
    WritablePicture shown(stored.format().with(display.size()));
    std::ranges::fill(shown.samples<float>(), 0);
    const Rect common = data.clipped(display);
    if (!common.empty())
        shown.paste(stored.crop(common.moved(-data.left, -data.top)),
                    common.moved(-display.left, -display.top).corner());
    return shown;
}

Picture premultipliedCopy(const Picture& picture) {
    if (!picture.format().hasAlpha()) return picture;
    WritablePicture copy = picture.copy();
    premultiply(copy);
    return copy;
}

Imf::FrameBuffer frameOf(const Picture& picture, const Names& names, const Imath::Box2i& window) {
    Imf::FrameBuffer frame;
    for (size_t c = 0; c < names.size(); ++c) {
        frame.insert(names[c], Imf::Slice::Make(Imf::FLOAT, &picture.samples<float>()[c], window,
                                                picture.format().pixelBytes(), picture.format().rowBytes()));
    }
    return frame;
}

} // namespace

bool isExr(std::string_view bytes) {
    return bytes.starts_with("\x76\x2f\x31\x01");
}

Format peekExr(std::string_view bytes) {
    startExr();
    Imf::StdISStream stream;
    stream.str(std::string(bytes));
    const Imf::MultiPartInputFile file(stream);
    const ChannelSet layer = pictureIn(file);
    return {rectOf(file.header(layer.part).displayWindow()).size(), static_cast<int>(layer.channels.size())};
}

Decoded decodeExr(std::string_view bytes) {
    startExr();
    Imf::StdISStream stream;
    stream.str(std::string(bytes));
    Imf::MultiPartInputFile file(stream);
    const ChannelSet layer = pictureIn(file);
    const Imf::Header& header = file.header(layer.part);
    const Rect data = rectOf(header.dataWindow());
    const Rect display = rectOf(header.displayWindow());
    WritablePicture stored(Format{data.size(), static_cast<int>(layer.channels.size())});
    checkHeadroom(0);
    Imf::InputPart part(file, layer.part);
    part.setFrameBuffer(frameOf(stored.view(), layer.channels, header.dataWindow()));
    part.readPixels(data.top, data.bottom - 1);
    unpremultiply(stored);

    Decoded decoded{.pixels = shownIn(display, std::move(stored), data), .colour = colourOf(header)};
    if (Imf::hasOwner(header)) decoded.tags.copyright = Imf::owner(header);
    if (channelCountOf(file) > layer.channels.size()) {
        std::string names;
        for (const std::string& name : layer.channels) names += (names.empty() ? "" : ", ") + name;
        decoded.remarks.push_back("has further channels or layers, which are left out. Those used are " + names + ".");
    }
    return decoded;
}

void writeExr(const std::filesystem::path& path, const Picture& picture, const Metadata& metadata) {
    startExr();
    const Format& format = picture.format();
    Names names = format.channels < 3 ? Names{"Y"} : Names{"R", "G", "B"};
    if (format.hasAlpha()) names.emplace_back("A");
    Imf::Header header(format.size.width, format.size.height);
    for (const std::string& name : names) header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    header.zipCompressionLevel() = 1;
    if (format.channels >= 3) Imf::addChromaticities(header, Imf::Chromaticities());
    if (!metadata.copyright.empty()) Imf::addOwner(header, metadata.copyright);
    Imf::addXDensity(header, static_cast<float>(metadata.resolutionX * 25.4));

    const Picture premultiplied = premultipliedCopy(picture);
    checkHeadroom(0);
    std::ofstream bytes(path, std::ios::binary);
    {
        Imf::StdOFStream stream(bytes, path.string().c_str());
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(frameOf(premultiplied, names, header.dataWindow()));
        file.writePixels(format.size.height);
    }
    // The library ends the file in a destructor, which keeps a failure to itself.
    if (!bytes.flush()) throw std::system_error(errno, std::generic_category());
}

} // namespace flyaway
