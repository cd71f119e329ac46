#pragma once

#include "flyaway/pending_file.hpp"
#include "flyaway/photo.hpp"
#include "flyaway/progress.hpp"

namespace flyaway {

/// A kind of file that Flyaway writes.
struct FileType {
    enum Kind { Png, Jpeg, Tiff, Webp, Jxl, Exr, Psd };

    Kind kind;
    std::string_view name;
    /// With the dot. The second may be empty.
    std::string_view extension;
    std::string_view otherExtension;
    bool holdsAlpha;
    Depth leastDepth;
    Depth mostDepth;
    int longestSide;

    Depth nearestDepth(Depth wanted) const { return std::clamp(wanted, leastDepth, mostDepth); }
};

std::span<const FileType> fileTypes();

/// By the extension. The Error lists the choices.
const FileType& fileTypeOf(const std::filesystem::path& path);

/// Throws an Error, with the choices, unless the path's type can hold such a picture.
void checkWritable(const std::filesystem::path& path, const Format& format);

/// Writes a picture of a depth that its type holds, without loss unless it is a JPEG or `quality` is below 100.
/// The caller commits the file.
void writePicture(Progress& progress, const PendingFile& file, const Picture& picture, const Metadata& metadata,
                  int quality = 100);

/// The bytes of a PNG, or of a TIFF for floats, with no metadata.
Bytes encodeLosslessly(const Picture& picture);

/// Writes and commits.
void savePicture(const std::filesystem::path& path, const Picture& picture, const Metadata& metadata = {});

/// Runs `write`, and puts the target's name to any failure.
void whileWriting(const PendingFile& file, const std::function<void()>& write);

} // namespace flyaway
