#include "io/vips.hpp"

#include <mutex>

#include "base/parallel.hpp"
#include "flyaway/error.hpp"
#include "io/headroom.hpp"

namespace flyaway {

void startVips() {
    static std::once_flag started;
    std::call_once(started, [] {
        checkHeadroom(0); // It loads its modules and their libraries.
        if (VIPS_INIT("flyaway") != 0) throw Error(std::string("libvips did not start: ") + vips_error_buffer());
        // It would count every core of the machine, whatever share of them is ours.
        vips_concurrency_set(threadCount());
        // The cache would hand back a file's old contents.
        vips_cache_set_max(0);
        // Its warnings are about details of files that open well.
        g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, [](const char*, GLogLevelFlags, const char*, void*) {}, nullptr);
    });
}

vips::VImage toVips(const Picture& picture) {
    startVips();
    const auto [size, channels, depth, planes] = picture.format();
    const bool colour = channels >= 3;
    VipsBandFormat samples = depth == Depth::U8 ? VIPS_FORMAT_UCHAR : VIPS_FORMAT_FLOAT;
    VipsInterpretation meaning = colour ? VIPS_INTERPRETATION_sRGB : VIPS_INTERPRETATION_B_W;
    if (depth == Depth::U16) {
        samples = VIPS_FORMAT_USHORT;
        meaning = colour ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_GREY16;
    }
    return vips::VImage::new_from_memory(const_cast<std::byte*>(picture.samples<std::byte>().data()),
                                         picture.format().bytes(), size.width, size.height * planes, channels, samples)
        .copy(vips::VImage::option()->set("interpretation", meaning));
}

Picture fromVips(const vips::VImage& image, size_t workingBytes) {
    const auto depth = static_cast<Depth>(vips_format_sizeof(image.format()));
    WritablePicture picture(Format{{image.width(), image.height()}, image.bands(), depth});
    checkHeadroom(workingBytes);
    image.write(vips::VImage::new_from_memory(picture.samples<std::byte>().data(), picture.format().bytes(),
                                              image.width(), image.height(), image.bands(), image.format()));
    return picture;
}

std::string vipsCause(const std::exception& failure) {
    // Before it has started, libvips has no lock for them.
    if (dynamic_cast<const vips::VError*>(&failure) != nullptr) vips_error_clear();
    std::string_view lines = failure.what();
    // libheif finds the end of a file by seeking past it, which libvips notes as an error.
    while (lines.find("bad seek") < lines.find('\n') && lines.find('\n') < lines.size() - 1)
        lines.remove_prefix(lines.find('\n') + 1);
    return std::string(lines.substr(0, lines.find('\n')));
}

} // namespace flyaway
