#pragma once

#include "io/decoded.hpp"

namespace flyaway {

/// Reads the orientation and the resolution, and keeps a file's tags of authorship and exposure. Everything else is
/// left behind, above all the location, serial numbers, and thumbnails, which show the background. Returns what EXIF
/// says of the colours.
std::optional<StatedColour> readTags(std::string_view file, const FoundTags& found, Metadata& metadata);

/// The kept EXIF, saying also whether the colours are sRGB or need the profile.
std::string exifWithColourSpace(const Metadata& metadata);

/// For the formats into which libvips does not write EXIF.
void addTagsToTiff(const std::filesystem::path& path, const Metadata& metadata);
void addTagsToJxl(const std::filesystem::path& path, const Metadata& metadata);

} // namespace flyaway
