#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "flyaway/colour.hpp"
#include "flyaway/picture.hpp"

namespace flyaway {

/// What a file says of its pixels, and what may be passed on of what it says of itself.
struct Metadata {
    /// An ICC profile for the pixels. Without one they are sRGB.
    std::string profile;
    /// Whether the values are proportional to light.
    bool linear = false;
    /// The EXIF orientation, 1 to 8, that was undone on reading.
    int orientation = 1;
    /// Pixels a millimetre, across and down.
    double resolutionX = 72 / 25.4;
    double resolutionY = 72 / 25.4;
    /// Authorship and exposure only, as an EXIF block and an XMP packet.
    std::string exif;
    std::string xmp;
    std::string copyright;
};

using Bytes = std::shared_ptr<const std::string>;

/// Things that the user should know, and that did not stop the work.
using Notices = std::vector<std::string>;

/// A picture file, decoded: upright, grey or RGB, with straight alpha if any, at its own depth.
struct Photo {
    Picture pixels;
    Metadata metadata;
    /// What messages call it.
    std::filesystem::path path;
    /// The file as it was read, for a project to keep.
    Bytes bytes;
    /// What the file holds beyond these pixels, as sentences that lack their subject, the file's name.
    std::vector<std::string> remarks;
    /// The colour of each index, if the file stores indices. In a mask they are class numbers.
    std::vector<Colour> palette;

    explicit operator bool() const { return static_cast<bool>(pixels); }
};

/// Tells of what was left out in reading a file.
void addNotices(const Photo& photo, Notices& notices);

/// Errors name the file and the cause.
Bytes readFile(const std::filesystem::path& path);

/// Tells the format by the content. A damaged or cut-off file is an Error that names `path`.
Photo decodePhoto(Bytes bytes, const std::filesystem::path& path);
Photo readPhoto(const std::filesystem::path& path);

/// The stored size and pixel layout, from the header alone.
Format peekFormat(const Bytes& bytes, const std::filesystem::path& path);

/// With their dots.
std::span<const char* const> pictureExtensions();
/// Whether a file's name marks it as a picture that Flyaway reads. Only for choosing among a folder's files.
bool hasPictureExtension(std::string_view name);
/// The extension, with its dot, in small letters.
std::string lowerExtension(const std::filesystem::path& path);

/// Turns stored pixels upright.
Picture orient(const Picture& stored, int orientation);

} // namespace flyaway
