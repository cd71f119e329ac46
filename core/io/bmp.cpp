// libvips reads BMP only through ImageMagick, which would bring all its other formats with it.
#include "io/bmp.hpp"

// Most systems have it only as a header.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#include <stb/stb_image.h>

#include <cstring>

#include "io/limits.hpp"

namespace flyaway {
namespace {

/// stb_image makes up the pixels of a cut-off file, but it has to ask for them first.
struct Reader {
    std::string_view rest;
    bool ranOut = false;
};

constexpr stbi_io_callbacks callbacks{[](void* self, char* to, int size) {
                                          auto& reader = *static_cast<Reader*>(self);
                                          reader.ranOut |= reader.rest.empty();
                                          const size_t count = reader.rest.copy(to, size);
                                          reader.rest.remove_prefix(count);
                                          return static_cast<int>(count);
                                      },
                                      [](void* self, int size) {
                                          auto& rest = static_cast<Reader*>(self)->rest;
                                          rest.remove_prefix(std::min<size_t>(size, rest.size()));
                                      },
                                      [](void* self) { return static_cast<Reader*>(self)->rest.empty() ? 1 : 0; }};

} // namespace

bool isBmp(std::string_view bytes) {
    return bytes.starts_with("BM");
}

Format peekBmp(std::string_view bytes) {
    Reader reader{bytes};
    Format format{.depth = Depth::U8};
    if (stbi_info_from_callbacks(&callbacks, &reader, &format.size.width, &format.size.height, &format.channels) == 0) {
        constexpr size_t compressionOffset = 30;
        const char compression = bytes.size() > compressionOffset ? bytes[compressionOffset] : '\0';
        throw Error(compression != 0 && compression != 3
                        ? "it is a compressed BMP, which Flyaway does not read. Save it as a PNG"
                        : "the BMP file is damaged or cut off");
    }
    checkPictureSize(format.size.width, std::abs(static_cast<int64_t>(format.size.height)));
    format.size.height = std::abs(format.size.height); // Negative for rows from the top down.
    return format;
}

Decoded decodeBmp(std::string_view bytes) {
    const Format format = peekBmp(bytes);
    if (bytes.size() < format.size.area() / 8) throw Error("the file is cut off");
    Reader reader{bytes};
    Size size;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_callbacks(&callbacks, &reader, &size.width, &size.height, nullptr, format.channels),
        stbi_image_free);
    if (!pixels && std::string_view(stbi_failure_reason()) == "outofmem") throw std::bad_alloc();
    if (!pixels || reader.ranOut || size != format.size) throw Error("the file is damaged or cut off");
    return {Picture::viewing(format, pixels.get()).copy()};
}

} // namespace flyaway
