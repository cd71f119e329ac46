// Files as other programs write them.
#pragma once

#include <zlib.h>
#include <exiv2/image.hpp>

#include "flyaway/writer.hpp"
#include "io/big_endian.hpp"
#include "support/support.hpp"

namespace flyaway::test {

inline Photo decoded(const std::string& bytes) {
    return decodePhoto(std::make_shared<std::string>(bytes), "file");
}

inline std::string refusalOf(const std::string& bytes) {
    return errorOf([&] { decoded(bytes); });
}

inline std::string dataFile(const char* name) {
    return contentOf(fs::path(SOURCE_FOLDER) / "tests/data" / name);
}

inline Picture filled(const std::vector<float>& colour, Depth depth) {
    return draw({{16, 16}, static_cast<int>(colour.size()), depth}, [&](int, int, int c) { return colour[c]; });
}

inline std::string pngChunk(const std::string& type, const std::string& content) {
    const std::string checked = type + content;
    return bigEndian<4>(content.size()) + checked +
           bigEndian<4>(crc32(0, reinterpret_cast<const Bytef*>(checked.data()), checked.size()));
}

/// A PNG that says nothing of itself but `chunks`.
inline std::string pngWith(const Picture& picture, const std::string& chunks) {
    const std::string plain = *encodeLosslessly(picture);
    constexpr size_t headerEnd = 33;
    return plain.substr(0, headerEnd) + chunks + plain.substr(plain.find("IDAT") - 4);
}

inline std::string jpegWith(const Picture& picture, const std::function<void(Exiv2::Image&)>& tag) {
    const Folder folder;
    const auto image = Exiv2::ImageFactory::open(folder.save("a.jpg", picture).string());
    tag(*image);
    image->writeMetadata();
    return contentOf(folder / "a.jpg");
}

} // namespace flyaway::test
