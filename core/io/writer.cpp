#include "flyaway/writer.hpp"

#include <array>
#include <fstream>
#include <sstream>

#include "io/exr.hpp"
#include "io/headroom.hpp"
#include "io/limits.hpp"
#include "io/png.hpp"
#include "io/tags.hpp"
#include "io/vips.hpp"

namespace flyaway {
namespace {

using vips::VImage;

std::string namesOf(const std::function<bool(const FileType&)>& suits) {
    std::string names;
    for (const FileType& type : fileTypes()) {
        if (suits(type)) names.append(names.empty() ? "" : ", ").append(type.extension);
    }
    return names;
}

VImage described(const Picture& picture, const Metadata& metadata) {
    VImage image =
        toVips(picture).copy(VImage::option()->set("xres", metadata.resolutionX)->set("yres", metadata.resolutionY));
    // libvips always writes EXIF, and calls the colours uncalibrated unless it is told.
    const std::string exif = exifWithColourSpace(metadata);
    for (const auto& [field, bytes] : {std::pair{VIPS_META_ICC_NAME, &metadata.profile},
                                       {VIPS_META_XMP_NAME, &metadata.xmp},
                                       {VIPS_META_EXIF_NAME, &exif}}) {
        if (!bytes->empty()) vips_image_set_blob_copy(image.get_image(), field, bytes->data(), bytes->size());
    }
    return image;
}

void stopIfAsked(VipsImage* image, VipsProgress* /*unused*/, const Progress* progress) {
    if (progress->stopRequested()) vips_image_set_kill(image, TRUE);
}

void writeWithVips(const VImage& image, const FileType& type, const char* path, int quality) {
    const bool lossless = quality >= 100;
    const auto options = VImage::option;
    const size_t bytesAPixel = type.kind == FileType::Jxl ? 80 : type.kind == FileType::Webp ? 24 : 0;
    checkHeadroom(bytesAPixel * Size{image.width(), image.height()}.area());
    switch (type.kind) {
        case FileType::Jpeg: return image.jpegsave(path, options()->set("Q", lossless ? 95 : quality));
        case FileType::Tiff:
            return image.tiffsave(path,
                                  options()
                                      ->set("bigtiff", VIPS_IMAGE_SIZEOF_IMAGE(image.get_image()) > 4'000'000'000U)
                                      ->set("resunit", VIPS_FOREIGN_TIFF_RESUNIT_INCH));
        case FileType::Webp:
            return image.webpsave(path, options()
                                            ->set("lossless", lossless)
                                            ->set("Q", lossless ? 10 : quality)
                                            ->set("effort", lossless ? 0 : 4));
        case FileType::Jxl:
            return image.jxlsave(path, lossless ? options()->set("lossless", true)->set("effort", 3)
                                                : options()->set("Q", quality)->set("effort", 4));
        case FileType::Png:
        case FileType::Exr: throw std::logic_error("This type has a writer of its own.");
        case FileType::Psd: throw Error("only the layered export can be a " + std::string(type.name) + " file");
    }
}

} // namespace

std::span<const FileType> fileTypes() {
    static constexpr auto types = std::to_array<FileType>({
        {FileType::Png, "PNG", ".png", "", true, Depth::U8, Depth::U16, longestSide},
        {FileType::Jpeg, "JPEG", ".jpg", ".jpeg", false, Depth::U8, Depth::U8, 65'500},
        {FileType::Tiff, "TIFF", ".tif", ".tiff", true, Depth::U8, Depth::F32, longestSide},
        {FileType::Webp, "WebP", ".webp", "", true, Depth::U8, Depth::U8, 16'383},
        {FileType::Jxl, "JPEG XL", ".jxl", "", true, Depth::U8, Depth::U16, longestSide},
        {FileType::Exr, "OpenEXR", ".exr", "", true, Depth::F32, Depth::F32, longestSide},
        {FileType::Psd, "Photoshop", ".psd", "", true, Depth::U8, Depth::U16, 30'000},
    });
    return types;
}

const FileType& fileTypeOf(const std::filesystem::path& path) {
    const std::string extension = lowerExtension(path);
    for (const FileType& type : fileTypes()) {
        if (!extension.empty() && (extension == type.extension || extension == type.otherExtension)) return type;
    }
    throw Error(path, "the name has to end in one of " + namesOf([](const FileType&) { return true; }));
}

void checkWritable(const std::filesystem::path& path, const Format& format) {
    const FileType& type = fileTypeOf(path);
    const std::string name(type.name);
    if (format.hasAlpha() && !type.holdsAlpha) {
        throw Error(path, name + " cannot hold transparency. Use " + namesOf([](const FileType& other) {
                              return other.holdsAlpha && other.kind != FileType::Psd;
                          }) + ", or export a composite on a backdrop");
    }
    if (type.nearestDepth(format.depth) != format.depth) {
        throw Error(
            path, name + " cannot hold " + std::to_string(8 * static_cast<int>(format.depth)) + " bits a sample. Use " +
                      namesOf([&](const FileType& other) { return other.nearestDepth(format.depth) == format.depth; }) +
                      ", or another depth");
    }
    if (format.size.longSide() > type.longestSide) {
        throw Error(path, name + " holds up to " + std::to_string(type.longestSide) + " pixels a side, and this is " +
                              toString(format.size));
    }
}

void whileWriting(const PendingFile& file, const std::function<void()>& write) {
    try {
        write();
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& failure) {
        if (isLackOfMemory(failure)) throw Error(file.target(), "there is not enough memory to write it");
        std::error_code unknown;
        const bool full = std::filesystem::space(file.path(), unknown).available < (1U << 16U);
        throw Error(file.target(), "cannot be written: " + (full ? "the disk is full" : vipsCause(failure)));
    }
}

void writePicture(Progress& progress, const PendingFile& file, const Picture& picture, const Metadata& metadata,
                  int quality) {
    checkWritable(file.target(), picture.format());
    const FileType& type = fileTypeOf(file.target());
    whileWriting(file, [&] {
        if (type.kind == FileType::Exr) return writeExr(file.path(), picture, metadata);
        if (type.kind == FileType::Png) {
            std::ofstream stream(file.path(), std::ios::binary);
            writePng(progress, stream, picture, metadata);
            if (!stream.flush()) throw std::system_error(errno, std::generic_category());
            return;
        }
        const VImage image = described(picture, metadata);
        vips_image_set_progress(image.get_image(), TRUE);
        g_signal_connect(image.get_image(), "eval", G_CALLBACK(stopIfAsked), &progress);
        try {
            writeWithVips(image, type, file.path().string().c_str(), quality);
        } catch (const vips::VError&) {
            progress.throwIfStopped();
            throw;
        }
        progress.throwIfStopped();
        if (type.kind == FileType::Tiff) addTagsToTiff(file.path(), metadata);
        if (type.kind == FileType::Jxl) addTagsToJxl(file.path(), metadata);
    });
}

Bytes encodeLosslessly(const Picture& picture) {
    if (picture.format().depth != Depth::F32) {
        Progress progress;
        std::ostringstream stream;
        writePng(progress, stream, picture, {});
        return std::make_shared<std::string>(std::move(stream).str());
    }
    const std::unique_ptr<VipsArea, decltype(&vips_area_unref)> blob(VIPS_AREA(toVips(picture).tiffsave_buffer()),
                                                                     vips_area_unref);
    return std::make_shared<std::string>(static_cast<const char*>(blob->data), blob->length);
}

void savePicture(const std::filesystem::path& path, const Picture& picture, const Metadata& metadata) {
    Progress progress;
    PendingFile file(path);
    writePicture(progress, file, picture, metadata);
    file.commit();
}

} // namespace flyaway
