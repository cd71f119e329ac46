// libvips reads the usual kinds of TIFF. libtiff says which directory and channels are the picture, and gives the
// samples of the kinds that libvips refuses or misreads.
#include "io/tiff.hpp"

#include <half.h>
#include <tiffio.h>

#include <cstring>

#include "base/memory.hpp"
#include "io/big_endian.hpp"
#include "io/limits.hpp"
#include "io/premultiplied.hpp"
#include "io/vips_reader.hpp"

namespace flyaway {
namespace {

using namespace std::string_view_literals;

/// A strip may be the whole picture.
constexpr VipsLoader tiffLoader{"tiffload_source", 4};

/// libtiff, on bytes in memory.
class TiffFile {
public:
    explicit TiffFile(std::string_view bytes) : bytes_(bytes) {
        const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                       TIFFOpenOptionsFree);
        if (!options) throw std::bad_alloc();
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), noteError, this);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), noteWarning, this);
        const auto write = [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; };
        const auto close = [](thandle_t) { return 0; };
        const auto size = [](thandle_t file) -> toff_t { return static_cast<TiffFile*>(file)->bytes_.size(); };
        tiff_.reset(
            TIFFClientOpenExt("TIFF", "rm", this, read, write, seek, close, size, nullptr, nullptr, options.get()));
        check(tiff_ != nullptr);
    }
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    TIFF* get() const { return tiff_.get(); }

    void check(bool succeeded) const {
        if (!succeeded) throw std::runtime_error(error_[0] == 0 ? "its data ends early" : error_.data());
    }

    void select(int directory) {
        namesExtraSamples = true;
        check(TIFFSetDirectory(get(), directory) != 0);
    }

    /// `Value` has to be the tag's own type.
    template <class Value>
    Value field(uint32_t tag) const {
        Value value{};
        TIFFGetFieldDefaulted(get(), tag, &value);
        return value;
    }

    /// libtiff calls channels unspecified that the file does not mention at all, and only warns of it.
    bool namesExtraSamples = true;

private:
    static tmsize_t read(thandle_t handle, void* to, tmsize_t size) {
        auto& file = *static_cast<TiffFile*>(handle);
        const size_t count = bytesFrom(file.bytes_, file.position_).copy(static_cast<char*>(to), size);
        file.position_ += count;
        return static_cast<tmsize_t>(count);
    }

    static toff_t seek(thandle_t handle, toff_t offset, int whence) {
        auto& file = *static_cast<TiffFile*>(handle);
        return file.position_ = offset + (whence == SEEK_CUR   ? file.position_
                                          : whence == SEEK_END ? file.bytes_.size()
                                                               : 0);
    }

    static int noteError(TIFF* /*unused*/, void* file, const char* /*unused*/, const char* format, va_list values) {
        auto& error = static_cast<TiffFile*>(file)->error_;
        std::ignore = std::vsnprintf(error.data(), error.size(), format, values);
        return 1;
    }

    static int noteWarning(TIFF* /*unused*/, void* file, const char* /*unused*/, const char* format,
                           va_list /*unused*/) {
        if (std::strstr(format, "Defining non-color channels") != nullptr)
            static_cast<TiffFile*>(file)->namesExtraSamples = false;
        return 1;
    }

    std::string_view bytes_;
    toff_t position_ = 0;
    std::array<char, 200> error_{};
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

/// The file's first picture that is neither a preview nor a mask.
struct Page {
    explicit Page(TiffFile& file) {
        int next = 0;
        do {
            if ((file.field<uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0) {
                if (pageCount++ == 0) directory = next;
            }
            ++next;
        } while (TIFFReadDirectory(file.get()) != 0);
        file.select(directory);
        const auto width = file.field<uint32_t>(TIFFTAG_IMAGEWIDTH);
        const auto height = file.field<uint32_t>(TIFFTAG_IMAGELENGTH);
        checkPictureSize(width, height);
        size = {static_cast<int>(width), static_cast<int>(height)};
        samples = file.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
        bits = file.field<uint16_t>(TIFFTAG_BITSPERSAMPLE);
        sampleFormat = file.field<uint16_t>(TIFFTAG_SAMPLEFORMAT);
        photometric = file.field<uint16_t>(TIFFTAG_PHOTOMETRIC);
        planar = file.field<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
        tiled = TIFFIsTiled(file.get()) != 0;
        if (const auto scheme = file.field<uint16_t>(TIFFTAG_COMPRESSION); TIFFIsCODECConfigured(scheme) == 0)
            throw std::runtime_error("compression " + std::to_string(scheme) + " is not supported");

        const uint16_t* kinds = nullptr;
        TIFFGetFieldDefaulted(file.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
        for (int i = 0; i < extras && !alpha; ++i) {
            // OpenCV writes alpha without a word of it.
            if (kinds[i] != EXTRASAMPLE_UNSPECIFIED || !file.namesExtraSamples) alpha = i;
            premultiplied = kinds[i] == EXTRASAMPLE_ASSOCALPHA;
        }
    }

    int colours() const { return samples - extras; }
    bool isFloat() const { return sampleFormat == SAMPLEFORMAT_IEEEFP; }

    bool isBeyondVips() const {
        const bool plain =
            photometric == PHOTOMETRIC_RGB ? colours() == 3 : photometric <= PHOTOMETRIC_MINISBLACK && colours() == 1;
        const bool known =
            isFloat() ? bits == 16 || bits == 32 || bits == 64 : sampleFormat == SAMPLEFORMAT_UINT && bits <= 16;
        const bool usual = isFloat() ? bits > 16 : bits == 8 || bits == 16 || (samples == 1 && 8 % bits == 0);
        return plain && known && (!usual || premultiplied || (planar && (tiled || extras > 0)));
    }

    Format format() const {
        return {size, colours() + (alpha ? 1 : 0), isFloat() ? Depth::F32 : bits > 8 ? Depth::U16 : Depth::U8};
    }

    int directory = 0;
    int pageCount = 0;
    Size size;
    int samples = 0;
    int bits = 0;
    int sampleFormat = 0;
    int photometric = 0;
    bool planar = false;
    bool tiled = false;
    uint16_t extras = 0;
    /// Which of the extra samples it is.
    std::optional<int> alpha;
    bool premultiplied = false;
};

template <class Stored>
Stored storedAt(const uint8_t* row, size_t index) {
    Stored value;
    std::memcpy(&value, row + index * sizeof(Stored), sizeof(Stored));
    return value;
}

/// libtiff gives whole bytes in the machine's order, and other widths packed from the highest bit.
template <class Sample>
Sample sampleAt(const uint8_t* row, size_t index, unsigned bits) {
    if (bits == 8 * sizeof(Sample)) return storedAt<Sample>(row, index);
    if constexpr (std::is_integral_v<Sample>) {
        const size_t first = index * bits;
        const uint8_t* at = row + first / 8;
        const unsigned top = (1U << bits) - 1;
        const unsigned value = (at[0] * 65536U + at[1] * 256U + at[2]) >> (24 - bits - first % 8) & top;
        return static_cast<Sample>((value * std::numeric_limits<Sample>::max() + top / 2) / top);
    } else {
        return bits == 16 ? imath_half_to_float(storedAt<uint16_t>(row, index))
                          : static_cast<float>(storedAt<double>(row, index));
    }
}

template <class Sample>
Picture readSamples(const TiffFile& file, const Page& page) {
    TIFF* const tiff = file.get();
    Size block = page.size;
    if (page.tiled) {
        checkPictureSize(file.field<uint32_t>(TIFFTAG_TILEWIDTH), file.field<uint32_t>(TIFFTAG_TILELENGTH));
        block = {file.field<int>(TIFFTAG_TILEWIDTH), file.field<int>(TIFFTAG_TILELENGTH)};
    } else {
        block.height =
            static_cast<int>(std::clamp<uint32_t>(file.field<uint32_t>(TIFFTAG_ROWSPERSTRIP), 1, block.height));
    }
    const size_t step = page.planar ? 1 : page.samples;
    const size_t rowBytes = (block.width * step * page.bits + 7) / 8;
    const auto buffer = allocatePixels(rowBytes * block.height);
    WritablePicture picture(page.format());
    const int channels = picture.format().channels;
    constexpr Sample white = std::is_integral_v<Sample> ? std::numeric_limits<Sample>::max() : 1;

    const auto readBlock = [&](Rect region, int plane) {
        const auto size = static_cast<tmsize_t>(rowBytes * (page.tiled ? block.height : region.height()));
        file.check(size ==
                   (page.tiled
                        ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, region.left, region.top, 0, plane),
                                              buffer.get(), size)
                        : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, region.top, plane), buffer.get(), size)));
    };
    const auto copyChannel = [&](Rect region, size_t first, int channel) {
        const bool inverted = page.photometric == PHOTOMETRIC_MINISWHITE && channel == 0;
        for (int y = 0; y < region.height(); ++y) {
            const auto* from = reinterpret_cast<const uint8_t*>(buffer.get()) + y * rowBytes;
            Sample* to = &picture.row<Sample>(region.top + y)[region.left * channels + channel];
            for (int x = 0; x < region.width(); ++x) {
                const auto value = sampleAt<Sample>(from, first + x * step, page.bits);
                to[x * channels] = inverted ? white - value : value;
            }
        }
    };
    for (int top = 0; top < page.size.height; top += block.height) {
        for (int left = 0; left < page.size.width; left += block.width) {
            const Rect region = Rect::at({left, top}, block).clipped(Rect::of(page.size));
            for (int channel = 0; channel < channels; ++channel) {
                const int sample = channel < page.colours() ? channel : channel + *page.alpha;
                if (page.planar || channel == 0) readBlock(region, page.planar ? sample : 0);
                copyChannel(region, page.planar ? 0 : sample, channel);
            }
        }
    }
    if (page.premultiplied) unpremultiply(picture);
    return picture;
}

Decoded decodeWithLibtiff(const TiffFile& file, const Page& page) {
    const auto read = page.isFloat()  ? readSamples<float>
                      : page.bits > 8 ? readSamples<uint16_t>
                                      : readSamples<uint8_t>;
    Decoded decoded{.pixels = read(file, page),
                    .orientation = std::clamp<int>(file.field<uint16_t>(TIFFTAG_ORIENTATION), 1, 8)};
    uint32_t size = 0;
    const char* profile = nullptr;
    if (TIFFGetField(file.get(), TIFFTAG_ICCPROFILE, &size, &profile) != 0)
        decoded.metadata.profile.assign(profile, size);
    return decoded;
}

/// libvips passes on every extra channel, where the first would be taken for alpha.
vips::VImage withoutSpareChannels(const vips::VImage& image, const Page& page) {
    const int colours = image.bands() - page.extras;
    if (page.extras == (page.alpha ? 1 : 0) || colours < 1) return image;
    const vips::VImage colour = image.extract_band(0, vips::VImage::option()->set("n", colours));
    return page.alpha ? colour.bandjoin(image[colours + *page.alpha]) : colour;
}

std::vector<Colour> paletteOf(const TiffFile& file, const Page& page) {
    std::array<const uint16_t*, 3> tables{};
    if (page.photometric != PHOTOMETRIC_PALETTE || page.bits > 8 ||
        TIFFGetField(file.get(), TIFFTAG_COLORMAP, &tables[0], &tables[1], &tables[2]) == 0)
        return {};
    std::vector<Colour> palette;
    for (int index = 0; index < 1 << page.bits; ++index) {
        const auto part = [&](size_t c) { return static_cast<uint8_t>(tables[c][index] >> 8U); };
        palette.push_back({part(0), part(1), part(2)});
    }
    return palette;
}

} // namespace

bool isTiff(std::string_view bytes) {
    return std::ranges::any_of(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
                               [&](std::string_view signature) { return bytes.starts_with(signature); });
}

Format peekTiff(std::string_view bytes) {
    TiffFile file(bytes);
    const Page page(file);
    return page.isBeyondVips() ? page.format() : tiffLoader.peek(bytes, page.directory);
}

Decoded decodeTiff(std::string_view bytes) {
    TiffFile file(bytes);
    const Page page(file);
    Decoded decoded = page.isBeyondVips()
                          ? decodeWithLibtiff(file, page)
                          : tiffLoader.decode(withoutSpareChannels(tiffLoader.open(bytes, page.directory), page));
    decoded.remarks.clear(); // libvips counts previews as pages.
    remarkOnPictures(page.pageCount, decoded);
    if (page.extras > (page.alpha ? 1 : 0))
        decoded.remarks.emplace_back("has spare channels, such as a saved selection, which are left out.");
    decoded.palette = paletteOf(file, page);
    return decoded;
}

} // namespace flyaway
