#include "scenes/parts.hpp"

#include "scenes/subjects.hpp"

namespace flyaway::scenes {
namespace {

/// Pigment absorbs blue most, so one amount of it gives every colour from blond through red and brown to black.
Rgba pigmented(Random& random, float amount) {
    const float warmth = random.uniform(0.1F, 0.55F);
    const Rgba shine = Rgba{1, 1, 1, 0} * random.logUniform(0.002F, 0.03F);
    return Rgba{std::exp(-amount), std::exp(-amount * (1 + warmth)), std::exp(-amount * (1 + 2.2F * warmth)), 1} +
           shine;
}

Rgba randomHairColour(Random& random) {
    if (random.chance(0.08F)) return Rgba{1, 0.97F, 0.93F, 1}.lit(random.uniform(0.2F, 0.8F));
    return random.chance(0.04F) ? randomColour(random) : pigmented(random, random.uniform(0.5F, 6));
}

} // namespace

Field alphaOf(const Layer& subject) {
    Field alpha(subject.size);
    alpha.forEach([&](float& value, int x, int y) { value = saturate(subject(x, y).a); });
    return alpha;
}

void blendRegions(Random& random, Layer& layer, const Layer& other, float hardness, float finest, float scale) {
    const Field regions = noise(random, layer.size, 220 * scale, finest * scale);
    layer.forEach(
        [&](Rgba& pixel, int x, int y) { pixel = mix(pixel, other(x, y), saturate(regions(x, y) * hardness + 0.5F)); });
}

Layer randomBackground(Random& random, Size size, const Palette& palette, float scale) {
    Layer layer = randomTexture(random, size, palette, scale);
    if (random.chance(0.5F)) {
        const Layer other = randomTexture(random, size, randomPalette(random), scale);
        const float hardness = random.logUniform(2, 80);
        blendRegions(random, layer, other, hardness, random.logUniform(3, 110), scale);
    }
    if (random.chance(0.08F)) {
        const Position centre = randomPosition(random, size);
        const Layer paint(size, randomColour(random));
        (random.chance(0.5F) ? drawPlant : drawTangle)(random, layer, centre, paint, scale);
    }
    return layer;
}

void drawRandomPart(Random& random, Layer& subject, const Palette& palette, float scale) {
    const Size size = subject.size;
    const Position anywhere = randomPosition(random, size);
    const Position centre{mix(anywhere.x, static_cast<float>(size.width) / 2, 0.2F),
                          mix(anywhere.y, static_cast<float>(size.height) / 2, 0.2F)};
    const float radius = static_cast<float>(size.longSide()) * random.uniform(0.18F, 0.45F);
    const float kind = random.uniform();
    const bool solid = kind < 0.68F;
    const Field body = randomBody(random, size, centre, solid ? radius : radius * 0.45F);
    Layer texture = random.chance(0.05F) ? Layer(size, palette.front()) : randomTexture(random, size, palette, scale);
    // Hair seldom has the sharp patterns that cloth has.
    if (kind >= 0.3F && kind < 0.88F && random.chance(0.6F)) {
        const float plainness = random.uniform(0.5F, 1);
        for (Rgba& pixel : texture.values) pixel = mix(pixel, palette.front(), plainness);
    }
    if (random.chance(0.8F)) lightBody(random, texture, body, scale);
    drawBody(subject, body, texture);

    if (kind < 0.11F) return;
    if (solid) {
        const auto style = kind < 0.26F ? randomFuzz : kind < 0.45F ? randomFur : randomLongHair;
        const Coat coat = style(random, std::sqrt(scale) * random.logUniform(1, std::sqrt(scale)));
        // A coat of a colour that the known foreground does not have: blond tips, or a rim light.
        if (random.chance(0.08F)) texture = Layer(size, mix(palette.front(), randomColour(random), 0.5F));
        drawCoat(random, subject, body, texture, coat);
        if (random.chance(0.4F)) drawCoat(random, subject, body, texture, randomFlyaways(random, std::sqrt(scale)));
    } else if (kind < 0.87F) {
        (kind < 0.81F ? drawPlant : drawTangle)(random, subject, centre, texture, scale);
    } else {
        const Field outline = randomBody(random, size, advance(centre, random.angle(), radius / 2), radius);
        if (kind >= 0.94F && random.chance(0.5F))
            texture = randomTexture(random, size, randomPalette(random), scale * 1.5F);
        (kind < 0.94F ? drawNet : drawVeil)(random, subject, outline, texture, scale);
    }
    if (random.chance(solid || kind >= 0.94F ? 0.15F : 0.65F)) weather(random, subject, scale);
}

void drawRandomHead(Random& random, Layer& subject, float scale) {
    const Size size = subject.size;
    const float side = static_cast<float>(size.longSide());
    const float radius = side * random.logUniform(0.22F, 0.8F);
    const Position middle{static_cast<float>(size.width) / 2, static_cast<float>(size.height) / 2};
    const Position centre = advance(middle, random.angle(), radius * random.uniform(0.6F, 1.1F));
    if (random.chance(0.3F)) {
        const Field neck = randomBody(random, size, advance(centre, random.angle(), radius * 0.7F), radius * 0.8F);
        Layer cover = random.chance(0.5F) ? Layer(size, pigmented(random, random.uniform(0.5F, 2.2F)))
                                          : randomTexture(random, size, randomPalette(random), scale);
        lightBody(random, cover, neck, scale);
        drawBody(subject, neck, cover);
    }

    Layer skull(size);
    const Rgba colour = randomHairColour(random);
    drawPatch(skull, centre, {radius, radius * random.uniform(0.6F, 1)}, random.angle(), false, colour, 0);
    const Field body = random.chance(0.6F) ? alphaOf(skull) : randomBody(random, size, centre, radius);
    Layer texture(size, colour);
    shade(texture, noise(random, size, 120 * scale, 30 * scale), random.uniform(0.1F, 0.7F));
    lightBody(random, texture, body, 2 * scale);
    drawBody(subject, body, texture);

    const Coat style = randomHairstyle(random, scale);
    Coat inner = style;
    inner.sweep = std::copysign(1.65F, style.sweep);
    inner.burial = 80 * scale / style.length;
    inner.density *= std::min(inner.burial, 3.F);
    drawCoat(random, subject, body, texture, inner);
    drawCoat(random, subject, body, texture, style);
    // Loose hair catches the light.
    if (random.chance(0.25F)) texture = Layer(size, mix(colour, pigmented(random, 0.4F), random.logUniform(0.05F, 1)));
    if (random.chance(0.6F)) drawCoat(random, subject, body, texture, looseLocksOf(random, style));
    if (random.chance(0.8F)) drawCoat(random, subject, body, texture, straysOf(random, style));
}

} // namespace flyaway::scenes
