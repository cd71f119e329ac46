#include "io/exr.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>

#include <fstream>
#include <mutex>

#include "base/parallel.hpp"
#include "io/limits.hpp"

namespace flyaway {
namespace {

using Names = std::vector<const char*>;

void startExr() {
    static std::once_flag started;
    std::call_once(started, [] {
        Imf::setGlobalThreadCount(threadCount());
        Imf::Header::setMaxImageSize(longestSide, longestSide);
        Imf::Header::setMaxTileSize(longestSide, longestSide);
    });
}

Rect rectOf(const Imath::Box2i& box) {
    checkPictureSize(int64_t{box.max.x} - box.min.x + 1, int64_t{box.max.y} - box.min.y + 1);
    return {box.min.x, box.min.y, box.max.x + 1, box.max.y + 1};
}

Names channelsOf(const Imf::Header& header) {
    const auto has = [&](const char* name) { return header.channels().findChannel(name) != nullptr; };
    Names names;
    if (has("R") && has("G") && has("B")) {
        names = {"R", "G", "B"};
    } else if (has("Y") && !has("RY")) {
        names = {"Y"};
    }
    if (has("A")) names.push_back("A");
    if (names.empty() || (has("RY") && names.size() < 3))
        throw Error("the EXR has neither R, G and B channels nor a plain Y");
    return names;
}

Imf::FrameBuffer frameOf(const Picture& picture, const Names& names, const Imath::Box2i& window) {
    Imf::FrameBuffer frame;
    for (size_t c = 0; c < names.size(); ++c) {
        frame.insert(names[c], Imf::Slice::Make(Imf::FLOAT, &picture.samples<float>()[c], window,
                                                picture.format().pixelBytes(), picture.format().rowBytes()));
    }
    return frame;
}

template <class Change>
void changeColours(const Picture& picture, const Change& change) {
    if (!picture.format().hasAlpha()) return;
    const auto channels = static_cast<size_t>(picture.format().channels);
    const auto samples = picture.samples<float>();
    for (size_t i = 0; i < samples.size(); i += channels) {
        for (float& colour : samples.subspan(i, channels - 1)) colour = change(colour, samples[i + channels - 1]);
    }
}

} // namespace

bool isExr(std::string_view bytes) {
    return bytes.starts_with("\x76\x2f\x31\x01");
}

Format peekExr(std::string_view bytes) {
    startExr();
    Imf::StdISStream stream;
    stream.str(std::string(bytes));
    const Imf::InputFile file(stream);
    return {rectOf(file.header().displayWindow()).size(), static_cast<int>(channelsOf(file.header()).size())};
}

Picture decodeExr(std::string_view bytes, Metadata& metadata) {
    startExr();
    Imf::StdISStream stream;
    stream.str(std::string(bytes));
    Imf::InputFile file(stream);
    const Imf::Header& header = file.header();
    const Rect data = rectOf(header.dataWindow());
    const Rect display = rectOf(header.displayWindow());
    const Names names = channelsOf(header);
    Picture stored(Format{data.size(), static_cast<int>(names.size())});
    file.setFrameBuffer(frameOf(stored, names, header.dataWindow()));
    file.readPixels(data.top, data.bottom - 1);
    changeColours(stored, [](float colour, float alpha) { return alpha > 0 ? colour / alpha : colour; });
    metadata.linear = true;
    if (Imf::hasOwner(header)) metadata.copyright = Imf::owner(header);
    if (data == display) return stored;

    Picture shown(stored.format().with(display.size()));
    std::ranges::fill(shown.samples<float>(), 0);
    const Rect common = data.clipped(display);
    if (!common.empty())
        shown.paste(stored.crop(common.moved(-data.left, -data.top)),
                    common.moved(-display.left, -display.top).corner());
    return shown;
}

void writeExr(const std::filesystem::path& path, const Picture& picture, const Metadata& metadata) {
    startExr();
    const Format& format = picture.format();
    Names names = format.channels < 3 ? Names{"Y"} : Names{"R", "G", "B"};
    if (format.hasAlpha()) names.push_back("A");
    Imf::Header header(format.size.width, format.size.height);
    for (const char* name : names) header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    header.zipCompressionLevel() = 1;
    if (!metadata.copyright.empty()) Imf::addOwner(header, metadata.copyright);
    Imf::addXDensity(header, static_cast<float>(metadata.resolutionX * 25.4));

    const Picture premultiplied = format.hasAlpha() ? picture.copy() : picture;
    changeColours(premultiplied, [](float colour, float alpha) { return colour * alpha; });
    std::ofstream bytes(path, std::ios::binary);
    {
        Imf::StdOFStream stream(bytes, path.c_str());
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(frameOf(premultiplied, names, header.dataWindow()));
        file.writePixels(format.size.height);
    }
    // The library ends the file in a destructor, which keeps a failure to itself.
    if (!bytes.flush()) throw std::system_error(errno, std::generic_category());
}

} // namespace flyaway
