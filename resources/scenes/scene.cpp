#include "scenes/scene.hpp"

#include "flyaway/labels.hpp"
#include "scenes/camera.hpp"
#include "scenes/parts.hpp"
#include "scenes/subjects.hpp"
#include "scenes/textures.hpp"
#include "scenes/trimaps.hpp"

namespace flyaway::scenes {
namespace {

Scene develop(Random& random, const Camera& camera, const Layer& subject, const Layer& background, Picture labels) {
    WritablePicture alpha(Format{subject.size});
    std::ranges::copy(alphaOf(subject).values, alpha.samples<float>().begin());
    return {photograph(random, camera, subject, background), std::move(labels), std::move(alpha),
            subjectColours(camera, subject)};
}

Layer defocusedBackground(Random& random, Size size, const Palette& palette, float scale) {
    const Layer layer = randomBackground(random, size, palette, scale);
    return blurred(layer, (random.chance(0.22F) ? random.uniform(0.5F, 1) : random.logUniform(1, 5)) * scale);
}

/// The background's light glances off the outline.
void addRimSpill(Random& random, Layer& subject, const Layer& background, float scale) {
    const Field inside = blurred(alphaOf(subject), random.logUniform(1, 6) * scale);
    const float spill = random.logUniform(0.03F, 0.3F);
    subject.forEach([&](Rgba& pixel, int x, int y) {
        pixel = mix(pixel, background(x, y) * pixel.a, spill * saturate(2 - 2 * inside(x, y)));
    });
}

/// It also shines through fibres, the more the thinner they are.
void addGlow(Random& random, Layer& subject, const Layer& background) {
    const float glow = random.uniform(0.05F, 0.4F);
    subject.forEach(
        [&](Rgba& pixel, int x, int y) { pixel = mix(pixel, background(x, y) * pixel.a, glow * (1 - pixel.a)); });
}

Layer randomSubject(Random& random, Size size, const Palette& behind, const Layer& background, float scale) {
    Layer subject(size);
    Palette palette = randomPalette(random);
    if (random.chance(0.12F)) palette.front() = varied(random, pick(random, behind), 0.6F);
    for (int parts = random.whole(1, 2); parts > 0; --parts) {
        drawRandomPart(random, subject, palette, scale);
        if (random.chance(0.6F)) palette = randomPalette(random);
    }
    if (random.chance(0.6F)) addRimSpill(random, subject, background, scale);
    subject = blurred(subject, random.uniform(0.25F, 0.7F) * random.logUniform(1, scale));
    if (random.chance(0.07F)) return blurred(subject, random.uniform(1.5F, 8) * std::sqrt(scale));
    if (random.chance(0.22F)) {
        const Layer defocused = blurred(subject, random.logUniform(0.6F, 3) * scale);
        blendRegions(random, subject, defocused, 0.8F, 200, scale);
    }
    return subject;
}

void drawFace(Layer& subject, Position centre, float radius) {
    const auto at = [&](float x, float y) { return Position{centre.x + x * radius, centre.y + y * radius}; };
    const auto patch = [&](Position middle, float width, float height, Rgba colour) {
        drawPatch(subject, middle, {width * radius, height * radius}, 0, false, colour, 0);
    };
    const Rgba dark{0.006F, 0.004F, 0.003F, 1};
    const Rgba glint{0.9F, 0.9F, 0.9F, 1};
    for (const float side : {-1.F, 1.F}) {
        patch(at(side * 0.34F, -0.1F), 0.135F, 0.14F, dark);
        patch(at(side * 0.34F, -0.1F), 0.115F, 0.12F, {0.16F, 0.06F, 0.008F, 1});
        patch(at(side * 0.335F, -0.1F), 0.085F, 0.092F, dark);
        patch(at(side * 0.34F - 0.04F, -0.15F), 0.028F, 0.026F, glint);
    }
    patch(at(0, 0.17F), 0.085F, 0.055F, {0.03F, 0.012F, 0.01F, 1});
    patch(at(-0.02F, 0.15F), 0.03F, 0.012F, glint * 0.3F);
}

} // namespace

Scene furryScene(Size size, uint64_t seed) {
    Random random(seed);
    const float radius = 0.27F * static_cast<float>(std::min(size.width, size.height));
    const Position centre{static_cast<float>(size.width) * 0.5F, static_cast<float>(size.height) * 0.56F};
    const float scale = std::max(radius / 150, 0.3F);

    const Palette garden{{0.03F, 0.09F, 0.03F, 1},
                         {0.1F, 0.22F, 0.05F, 1},
                         {0.02F, 0.06F, 0.07F, 1},
                         {0.13F, 0.27F, 0.36F, 1},
                         {0.22F, 0.33F, 0.1F, 1}};
    Layer background(size, garden.front());
    for (size_t leaves = size.area() / static_cast<size_t>(120 * scale * scale); leaves > 0; --leaves) {
        const float reach = random.logUniform(4, 22) * scale;
        const Position at = randomPosition(random, size);
        const Rgba colour = varied(random, pick(random, garden), 0.4F);
        drawPatch(background, at, {reach, reach / 2}, random.angle(), false, colour, 0.4F);
    }
    background = blurred(background, std::min(1.5F * scale, 4.F));

    Layer subject(size);
    const Rgba ginger{0.62F, 0.27F, 0.08F, 1};
    for (const float ear : {-2.3F, -0.84F}) {
        drawPatch(subject, advance(centre, ear, radius), {radius * 0.42F, radius * 0.26F}, ear, false, ginger, 0);
    }
    drawPatch(subject, centre, {radius * 1.1F, radius}, 0, false, ginger, 0);
    Layer texture(size);
    texture.forEach([&](Rgba& pixel, int x, int y) {
        const Position p{(static_cast<float>(x) - centre.x) / radius, (static_cast<float>(y) - centre.y) / radius};
        const float muzzle = saturate(1.4F - 2 * std::hypot(p.x * 0.8F, p.y - 0.35F));
        pixel = mix(ginger, Rgba{0.8F, 0.66F, 0.48F, 1}, muzzle).lit(std::exp(-0.25F * (p.x + p.y)) * 0.8F);
    });
    shade(texture, noise(random, size, radius / 2 + 2, radius / 8 + 2), 0.15F);
    const Field body = alphaOf(subject);
    drawBody(subject, body, texture);

    Coat coat{.length = radius * 0.24F,
              .width = 0.9F,
              .density = 3.5F,
              .strandsInTuft = 12,
              .tuftRadius = 2.5F * scale,
              .tuftSpread = 0.7F,
              .scatter = 0.22F,
              .contrast = 0.2F,
              .tipGain = 1.4F,
              .patchiness = 0.15F};
    drawCoat(random, subject, body, texture, coat);
    drawCoat(random, subject, body, texture,
             {.length = radius * 0.45F,
              .width = 1,
              .density = 0.12F / scale,
              .strandsInTuft = 1,
              .frizz = 0.9F,
              .tipGain = 1.6F,
              .patchiness = 0.1F});
    // Rings of shorter fur, each over the one outside it, cover the face.
    for (int ring = 9; ring > 0; --ring) {
        const float share = static_cast<float>(ring) / 10;
        Layer disc(size);
        drawPatch(disc, centre, {radius * 1.1F * share, radius * share}, 0, false, ginger, 0);
        coat.length = radius * mix(0.12F, 0.24F, share);
        coat.density = 1.5F;
        drawCoat(random, subject, alphaOf(disc), texture, coat);
    }
    drawFace(subject, centre, radius);
    subject = blurred(subject, 0.4F);

    const Picture labels = evenTrimap(alphaOf(subject), std::max(radius / 25, 1.F));
    return develop(random, {.mixesLight = false, .noise = 0.003F}, subject, background, labels);
}

Scene randomScene(Size size, uint64_t seed, float scale) {
    Random random(seed);
    const Palette palette = randomPalette(random);
    const Layer background = random.chance(0.05F) ? Layer(size, palette.front().lit(random.chance(0.3F) ? 0 : 1))
                                                  : defocusedBackground(random, size, palette, scale);
    while (true) {
        Layer subject = randomSubject(random, size, palette, background, scale);
        const Picture labels = paintedTrimap(random, alphaOf(subject), scale);
        const auto has = [&](Label label) { return std::ranges::count(labels.samples<Label>(), label) > 60; };
        if (has(Label::Foreground) && has(Label::Background) && has(Label::Unknown)) {
            const Camera camera = randomCamera(random, scale);
            if (camera.mixesLight) addGlow(random, subject, background);
            return develop(random, camera, subject, background, labels);
        }
    }
}

} // namespace flyaway::scenes
