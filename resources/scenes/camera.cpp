#include "scenes/camera.hpp"

#include "io/vips.hpp"

namespace flyaway::scenes {
namespace {

class ToneCurve {
public:
    explicit ToneCurve(const Camera& camera) : camera_(camera), table_(steps + 2) {
        for (size_t i = 0; i < table_.size(); ++i) {
            const float value = std::pow(saturate(static_cast<float>(i) / steps), 2 / camera.gamma);
            table_[i] = mix(value, value * value * (3 - 2 * value), camera.contrast);
        }
    }

    Rgba operator()(Rgba light) const {
        light = light * camera_.gain;
        const float grey = (light.r + 2 * light.g + light.b) / 4;
        const auto encode = [&](float value) {
            // The table is indexed by the square root, in which the curve is nearly straight.
            const float place = std::sqrt(saturate(mix(grey, value, camera_.saturation) + camera_.flare)) * steps;
            const auto i = static_cast<size_t>(place);
            return mix(table_[i], table_[i + 1], place - static_cast<float>(i));
        };
        return {encode(light.r), encode(light.g), encode(light.b), 1};
    }

private:
    static constexpr int steps = 1024;
    Camera camera_;
    std::vector<float> table_;
};

Rgba straight(Rgba premultiplied) {
    return premultiplied * (1 / std::max(premultiplied.a, 1e-9F));
}

/// Red moves one way and blue the other.
Layer fringed(const Layer& layer, Position shift) {
    Layer result = layer;
    result.forEach(Rect::of(layer.size).grown(-1), [&](Rgba& pixel, int x, int y) {
        const Rgba slope = (layer(x + 1, y) + layer(x - 1, y) * -1) * (shift.x / 2) +
                           (layer(x, y + 1) + layer(x, y - 1) * -1) * (shift.y / 2);
        pixel = pixel + slope * Rgba{1, 0, -1, 0};
    });
    return result;
}

Picture throughJpeg(const Picture& photo, int quality) {
    VipsBlob* jpeg = toVips(photo).jpegsave_buffer(vips::VImage::option()->set("Q", quality));
    Picture result = fromVips(vips::VImage::jpegload_buffer(jpeg));
    vips_area_unref(VIPS_AREA(jpeg));
    return result;
}

} // namespace

Camera randomCamera(Random& random, float scale) {
    if (random.chance(0.05F)) return {.mixesLight = false}; // A drawing, or a rendering.
    const float warmth = random.normal(0.2F);
    const float exposure = random.logUniform(0.45F, 1.4F);
    return {.mixesLight = random.chance(0.88F),
            .gain = {exposure * std::exp(warmth), exposure, exposure * std::exp(-1.5F * warmth), 1},
            .flare = random.logUniform(1e-4F, 0.008F),
            .gamma = random.uniform(1.7F, 2.4F),
            .contrast = random.chance(0.4F) ? random.uniform(0, 0.6F) : 0,
            .saturation = random.chance(0.03F) ? 0 : random.uniform(0.8F, 1.1F),
            .noise = random.logUniform(0.0008F, 0.012F),
            .colourNoise = random.logUniform(0.0008F, 0.008F),
            .grain = random.uniform(0, 0.7F) * scale,
            .fringe = advance({}, random.angle(), random.chance(0.5F) ? random.uniform(0, 0.3F) : 0),
            .sharpening = random.chance(0.3F) ? random.uniform(0.1F, 0.8F) : 0,
            .jpegQuality = random.chance(0.3F) ? random.whole(70, 98) : 0};
}

Picture photograph(Random& random, const Camera& camera, const Layer& subject, const Layer& background) {
    const ToneCurve encode(camera);
    Layer noise(subject.size);
    for (Rgba& value : noise.values) {
        const float common = random.normal(camera.noise);
        const float red = random.normal(camera.colourNoise);
        const float blue = random.normal(camera.colourNoise);
        value = {common + red, common - (red + blue) / 3, common + blue, 0};
    }
    Layer encoded = blurred(noise, camera.grain);
    encoded.forEach([&](Rgba& pixel, int x, int y) {
        const Rgba front = subject(x, y);
        const Rgba back = background(x, y);
        pixel = pixel * (1 + camera.grain) +
                (camera.mixesLight ? encode(front.over(back)) : mix(encode(back), encode(straight(front)), front.a));
    });
    if (camera.fringe.x != 0 || camera.fringe.y != 0) encoded = fringed(encoded, camera.fringe);
    if (camera.sharpening > 0) {
        const Layer soft = blurred(encoded, 1);
        encoded.forEach([&](Rgba& pixel, int x, int y) { pixel = mix(pixel, soft(x, y), -camera.sharpening); });
    }

    WritablePicture photo(Format{subject.size, 3, Depth::U8});
    auto sample = photo.samples<uint8_t>().begin();
    for (const Rgba pixel : encoded.values) {
        for (const float value : {pixel.r, pixel.g, pixel.b})
            *sample++ = static_cast<uint8_t>(std::lrint(saturate(value) * 255));
    }
    if (camera.jpegQuality > 0) return throughJpeg(std::move(photo), camera.jpegQuality);
    return photo;
}

Picture subjectColours(const Camera& camera, const Layer& subject) {
    const ToneCurve encode(camera);
    WritablePicture colours(Format{subject.size, 3, Depth::F32});
    auto sample = colours.samples<float>().begin();
    for (const Rgba pixel : subject.values) {
        const Rgba colour = encode(straight(pixel));
        for (const float value : {colour.r, colour.g, colour.b}) *sample++ = value;
    }
    return colours;
}

} // namespace flyaway::scenes
