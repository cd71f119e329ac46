#pragma once

#include "io/photo.hpp"

namespace flyaway {

/// Reads the orientation and the resolution, and keeps a file's tags of authorship and exposure. Everything else is
/// left behind, above all the location, serial numbers, and thumbnails, which show the background. `exif` is the block
/// that the decoder found, if any.
void readTags(std::string_view file, std::string_view exif, Metadata& metadata);

/// For the formats into which libvips does not write EXIF.
void addTagsToTiff(const std::filesystem::path& path, const Metadata& metadata);
void addTagsToJxl(const std::filesystem::path& path, const Metadata& metadata);

} // namespace flyaway
