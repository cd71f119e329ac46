#include "scenes/textures.hpp"

#include <array>

namespace flyaway::scenes {
namespace {

Layer cloudTexture(Random& random, Size size, const Palette& palette, float scale) {
    Layer layer(size, palette.front());
    for (size_t i = 1; i < palette.size(); ++i) {
        const float coarsest = random.logUniform(8, 200) * scale;
        const float finest = random.logUniform(2, 16) * scale;
        const Field field = noise(random, size, coarsest, finest, random.uniform(0.35F, 0.8F));
        const float hardness = random.logUniform(0.3F, 20);
        const float threshold = random.uniform(-0.3F, 1);
        layer.forEach([&](Rgba& pixel, int x, int y) {
            pixel = mix(pixel, palette[i], saturate((field(x, y) - threshold) * hardness + 0.5F));
        });
    }
    return layer;
}

/// Curtains, cloth, planks and checks.
Layer stripeTexture(Random& random, Size size, const Palette& palette, float scale) {
    Layer layer(size, palette.front());
    const Field bend = noise(random, size, 120 * scale, 60 * scale);
    const float bending = random.logUniform(0.3F, 20) * scale;
    float angle = random.angle();
    for (int pass = 0, passes = random.whole(1, 2); pass < passes; ++pass, angle += 1.57F) {
        std::vector<Rgba> bands(random.chance(0.5F) ? 2 : 23);
        for (Rgba& band : bands) band = varied(random, pick(random, palette), 0.6F) * (pass == 0 ? 1 : 0.5F);
        const float width = random.logUniform(2, 40) * scale;
        const float hardness = random.logUniform(1, width);
        const Position direction = advance({}, angle, 1);
        layer.forEach([&](Rgba& pixel, int x, int y) {
            const float along = static_cast<float>(x) * direction.x + static_cast<float>(y) * direction.y;
            const float place = std::abs(along + bend(x, y) * bending) / width;
            const auto band = static_cast<size_t>(place);
            const float share = saturate((place - static_cast<float>(band) - 0.5F) * hardness + 0.5F);
            pixel = mix(bands[band % bands.size()], bands[(band + 1) % bands.size()], share).over(pixel);
        });
    }
    return layer;
}

/// Grass, twigs, and the lie of fur.
void scatterBlades(Random& random, Layer& layer, float scale) {
    const Layer under = layer;
    const float length = random.logUniform(5, 60) * scale;
    const float width = random.logUniform(0.6F, 4) * scale;
    const float heading = random.angle();
    const float spread = random.logUniform(0.1F, 2);
    const float contrast = random.logUniform(0.15F, 0.9F);
    const auto count =
        static_cast<int>(static_cast<float>(layer.size.area()) / length / (width + 1) * random.logUniform(0.05F, 1));
    for (int i = 0; i < count; ++i) {
        Position at = randomPosition(random, layer.size);
        const Rgba colour = varied(random, under.near(at), contrast);
        float angle = heading + random.normal(spread);
        std::array<Knot, 5> knots;
        for (size_t k = 0; k < knots.size(); ++k) {
            knots[k] = {at, width * (1 - 0.2F * static_cast<float>(k)), colour};
            at = advance(at, angle += random.normal(0.15F), length / 4);
        }
        drawStroke(layer, knots);
    }
}

/// Makes straight outlines ragged, like those of foliage and rock.
Layer warped(Random& random, const Layer& layer, float scale) {
    const float coarsest = random.logUniform(4, 40) * scale;
    const Field dx = noise(random, layer.size, coarsest, 3 * scale, 0.7F);
    const Field dy = noise(random, layer.size, coarsest, 3 * scale, 0.7F);
    const float strength = coarsest * random.uniform(0.05F, 0.3F);
    Layer result(layer.size);
    result.forEach([&](Rgba& pixel, int x, int y) {
        pixel = layer.near({static_cast<float>(x) + dx(x, y) * strength, static_cast<float>(y) + dy(x, y) * strength});
    });
    return blurred(result, 0.5F);
}

} // namespace

Rgba randomColour(Random& random) {
    // Half of all colours are the reds, browns, yellows and greens of which most of the world is made.
    const float hue = random.chance(0.5F) ? random.uniform(0, 1.9F) : random.uniform(0, 6);
    const float saturation = random.chance(0.22F) ? random.uniform(0, 0.15F) : random.uniform(0.1F, 0.97F);
    const float value = random.chance(0.1F) ? random.uniform(0.04F, 0.2F) : random.uniform(0.2F, 0.95F);
    const auto channel = [&](float offset) {
        const float k = std::fmod(offset + hue, 6.F);
        return std::pow(value * (1 - saturation * saturate(std::min(k, 4 - k))), 2.2F);
    };
    return {channel(5), channel(3), channel(1), 1};
}

Rgba varied(Random& random, Rgba colour, float amount) {
    const float brightness = random.normal(amount);
    const auto gain = [&] { return std::exp(brightness + random.normal(amount / 5)); };
    return colour * Rgba{gain(), gain(), gain(), 1};
}

Rgba pick(Random& random, const Palette& palette) {
    return palette[random.bits() % palette.size()];
}

Palette randomPalette(Random& random) {
    Palette palette{randomColour(random)};
    const float novelty = random.uniform();
    for (int i = random.whole(1, 4); i > 0; --i) {
        palette.push_back(random.chance(novelty) ? randomColour(random) : varied(random, pick(random, palette), 0.8F));
    }
    return palette;
}

void shade(Layer& layer, const Field& field, float strength) {
    layer.forEach([&](Rgba& pixel, int x, int y) {
        // Close to the exponential, and much quicker.
        const float root = std::max(1 + field(x, y) * strength / 4, 0.1F);
        pixel = pixel.lit(root * root * root * root);
    });
}

Layer patchTexture(Random& random, Size size, const Palette& palette, float scale) {
    Layer layer(size, palette.front());
    const float smallest = random.logUniform(1.5F, 20) * scale;
    const float largest = smallest * random.logUniform(3, 30);
    const float elongation = random.logUniform(1, 5);
    const float rectangles = random.chance(0.3F) ? 0.9F : 0;
    const float heading = random.angle();
    const float spread = random.logUniform(0.02F, 3);
    const float contrast = random.uniform(0.1F, 0.8F);
    for (float area = static_cast<float>(size.area()) * random.uniform(0.3F, 1.5F); area > 0;) {
        const float radius = std::min({smallest / std::sqrt(random.uniform(1e-4F, 1)), largest, 80 * scale});
        const Position radii{radius, radius / random.logUniform(1, elongation)};
        const Position centre = randomPosition(random, size);
        const Rgba colour = varied(random, pick(random, palette), contrast);
        const float angle = heading + random.normal(spread);
        const bool rectangle = random.chance(rectangles);
        drawPatch(layer, centre, radii, angle, rectangle, colour, random.normal(0.3F));
        area -= 3 * radii.x * radii.x;
    }
    return layer;
}

Layer randomTexture(Random& random, Size size, const Palette& palette, float scale) {
    const float kind = random.uniform();
    Layer layer = kind < 0.2F    ? Layer(size, palette.front())
                  : kind < 0.55F ? cloudTexture(random, size, palette, scale)
                  : kind < 0.88F ? patchTexture(random, size, palette, scale)
                                 : stripeTexture(random, size, palette, scale);
    if (kind >= 0.55F && random.chance(0.4F)) layer = warped(random, layer, scale);
    if (random.chance(0.2F)) scatterBlades(random, layer, scale);
    if (random.chance(0.7F)) {
        const float coarsest = random.logUniform(1.5F, 14) * scale;
        const Field grain = noise(random, size, coarsest, 1.5F * scale, random.uniform(0.6F, 1.1F));
        shade(layer, grain, random.logUniform(0.03F, 0.5F));
    }
    const Field light = noise(random, size, random.logUniform(40, 300) * scale, 20 * scale, 0.45F);
    shade(layer, light, random.logUniform(0.05F, 0.7F));
    return layer;
}

} // namespace flyaway::scenes
