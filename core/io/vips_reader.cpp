#include "io/vips_reader.hpp"

#include "io/headroom.hpp"
#include "io/limits.hpp"

namespace flyaway {
namespace {

using vips::VImage;

vips::VSource sourceOf(std::string_view bytes) {
    startVips();
    return vips::VSource::new_from_memory(bytes.data(), bytes.size());
}

/// Which loaders have caps of their own depends on the version.
bool hasOwnLimits(const char* operation) {
    const std::unique_ptr<VipsOperation, decltype(&g_object_unref)> made(vips_operation_new(operation), g_object_unref);
    if (!made) throw Error(std::string("this system's libvips lacks ") + operation + ", which reads such files");
    return g_object_class_find_property(G_OBJECT_GET_CLASS(made.get()), "unlimited") != nullptr;
}

bool isLab(VipsInterpretation meaning) {
    return meaning == VIPS_INTERPRETATION_LABQ || meaning == VIPS_INTERPRETATION_LABS ||
           meaning == VIPS_INTERPRETATION_LAB;
}

/// To 8 bits, 16 bits or floats, over their whole range.
VImage withUsualSamples(VImage image, double white) {
    if (image.format() == VIPS_FORMAT_DOUBLE) image = image.cast(VIPS_FORMAT_FLOAT);
    const auto samples = image.format();
    if (samples == VIPS_FORMAT_FLOAT) return image;
    if (samples != VIPS_FORMAT_UCHAR && samples != VIPS_FORMAT_USHORT)
        throw Error("its samples are signed or 32-bit integers. Save it with 8 bits, 16 bits or floats");
    if (image.get_typeof("ppm-max-value") != 0) white = image.get_double("ppm-max-value");
    const double top = samples == VIPS_FORMAT_UCHAR ? 255 : 65535;
    return white > 0 && white != top ? image.linear(top / white, 0.5).cast(samples) : image;
}

std::vector<Colour> gifPaletteOf(const VImage& image) {
    if (image.get_typeof("gif-palette") == 0) return {};
    std::vector<Colour> palette;
    for (const int packed : image.get_array_int("gif-palette")) {
        const auto part = [&](int shift) { return static_cast<uint8_t>(packed >> shift); };
        palette.push_back({part(0), part(8), part(16)});
    }
    return palette;
}

} // namespace

bool VipsLoader::recognises(std::string_view bytes) const {
    const vips::VSource source = sourceOf(bytes);
    return vips_foreign_is_a_source(operation, source.get_source()) != 0;
}

VImage VipsLoader::open(std::string_view bytes, int page) const {
    const vips::VSource source = sourceOf(bytes);
    checkHeadroom(0);
    const bool capped = hasOwnLimits(operation);
    VImage image;
    vips::VOption* options = VImage::option()
                                 ->set("source", source)
                                 ->set("out", &image)
                                 ->set("access", VIPS_ACCESS_SEQUENTIAL)
                                 ->set("fail_on", VIPS_FAIL_ON_ERROR);
    if (capped) options->set("unlimited", true);
    if (page > 0) options->set("page", page);
    VImage::call(operation, options);
    checkPictureSize(image.width(), image.height());
    return image;
}

Format VipsLoader::peek(std::string_view bytes, int page) const {
    const VImage image = open(bytes, page);
    return {{image.width(), image.height()},
            image.bands(),
            static_cast<Depth>(std::min<uint64_t>(vips_format_sizeof(image.format()), 4))};
}

Decoded VipsLoader::decode(const VImage& image, double white) const {
    Decoded decoded{.orientation = vips_image_get_orientation(image.get_image()),
                    .tags = {blobOf(image, VIPS_META_EXIF_NAME), blobOf(image, VIPS_META_XMP_NAME)},
                    .palette = gifPaletteOf(image)};
    // 1 a millimetre is what libvips reports for a file that does not say.
    if (image.xres() > 1 && image.yres() > 1) decoded.resolution = {image.xres(), image.yres()};
    if (image.get_typeof(VIPS_META_N_PAGES) != 0) remarkOnPictures(image.get_int(VIPS_META_N_PAGES), decoded);

    const auto meaning = image.interpretation();
    VImage usual;
    if (meaning == VIPS_INTERPRETATION_CMYK || isLab(meaning)) {
        const auto rgb = meaning == VIPS_INTERPRETATION_LABQ ? VIPS_INTERPRETATION_sRGB : VIPS_INTERPRETATION_RGB16;
        usual = isLab(meaning) ? image.colourspace(rgb) : cmykToSrgb(image);
        decoded.colour = StatedColour();
    } else {
        usual = withUsualSamples(image, white);
        decoded.metadata.profile = blobOf(image, VIPS_META_ICC_NAME);
    }
    if (usual.bands() > 4) usual = usual.extract_band(0, VImage::option()->set("n", 4));
    const size_t working = workingBytes * Size{image.width(), image.height()}.area();
    try {
        decoded.pixels = fromVips(usual, working);
    } catch (const vips::VError&) {
        // Some decoders fail in the same words whether the file or the memory is at fault.
        checkHeadroom(2 * (working + VIPS_IMAGE_SIZEOF_IMAGE(usual.get_image())));
        throw;
    }
    return decoded;
}

std::string blobOf(const VImage& image, const char* field) {
    size_t size = 0;
    if (image.get_typeof(field) == 0) return {};
    const auto* data = static_cast<const char*>(image.get_blob(field, &size));
    return {data, size};
}

VImage cmykToSrgb(const VImage& image) {
    const int depth = image.format() == VIPS_FORMAT_UCHAR ? 8 : 16;
    return image.icc_transform(
        "srgb", VImage::option()->set("embedded", true)->set("input_profile", "cmyk")->set("depth", depth));
}

} // namespace flyaway
