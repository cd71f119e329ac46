#include "scenes/subjects.hpp"

#include "scenes/textures.hpp"

namespace flyaway::scenes {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// A curve that starts at a knot, keeps its colour, and narrows to `taper` of its width.
std::vector<Knot> wander(Random& random, Knot knot, float angle, float length, float bend, float taper) {
    const int steps = std::clamp(static_cast<int>(length / 5), 3, 40);
    const auto parts = static_cast<float>(steps);
    const float narrowing = knot.width * (1 - taper) / parts;
    float turn = random.normal(bend) / parts;
    std::vector<Knot> knots;
    for (int i = 0; i <= steps; ++i) {
        knots.push_back(knot);
        turn += random.normal(bend) / parts / 4;
        knot.at = advance(knot.at, angle += turn, length / parts);
        knot.width -= narrowing;
    }
    return knots;
}

struct Root {
    Position at;
    float outward;
};

std::vector<Root> outlineOf(const Field& body) {
    std::vector<Root> roots;
    for (int y = 1; y + 1 < body.size.height; ++y) {
        for (int x = 1; x + 1 < body.size.width; ++x) {
            if (body(x, y) < 0.5F || std::min({body(x - 1, y), body(x + 1, y), body(x, y - 1), body(x, y + 1)}) >= 0.5F)
                continue;
            const Position at{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
            Position out;
            for (int i = 0; i < 16; ++i) {
                const float angle = static_cast<float>(i) * pi / 8;
                out = advance(out, angle, 1 - body.near(advance(at, angle, 4)));
            }
            roots.push_back({at, std::atan2(out.y, out.x)});
        }
    }
    return roots;
}

/// The direction out of a blurred body.
float outwardAt(const Field& slopes, Position at) {
    const auto rise = [&](float angle) {
        return slopes.near(advance(at, angle + pi, 3)) - slopes.near(advance(at, angle, 3));
    };
    return std::atan2(rise(pi / 2), rise(0));
}

void windIntoRinglets(Random& random, std::vector<Position>& spine, float radius, float step) {
    const float turn = (random.chance(0.5F) ? 1 : -1) * std::min(step / radius * random.uniform(0.6F, 1.8F), 0.8F);
    float phase = random.angle();
    for (Position& at : spine) at = advance(at, phase += turn * random.uniform(0.6F, 1.4F), radius);
}

void drawTuft(Random& random, Layer& layer, const Layer& texture, const Field& slopes, const Coat& coat, Root root,
              float length, float depth) {
    const int steps = std::clamp(static_cast<int>(length / (coat.ringlet > 0 ? 2 : 3)), 2, 48);
    const auto parts = static_cast<float>(steps);
    std::vector<Position> spine{root.at};
    float angle = root.outward + coat.sweep + random.normal(coat.scatter);
    const float bend = random.normal(coat.frizz) / parts;
    const float phase = random.angle();
    for (int i = 0; i < steps; ++i) {
        angle += bend + std::sin(coat.combAngle - angle) * (i == 0 ? coat.comb : coat.comb * 3 / parts);
        if (coat.cling > 0) angle += coat.cling * std::sin(outwardAt(slopes, spine.back()) + coat.sweep - angle);
        const float wave = std::min(coat.curl, 1.2F) * std::sin(phase + coat.curl * 12 * static_cast<float>(i) / parts);
        spine.push_back(advance(spine.back(), angle + wave, length / parts));
    }
    if (coat.ringlet > 0) windIntoRinglets(random, spine, coat.ringlet * random.uniform(0.5F, 1.4F), length / parts);

    const Rgba tuftColour =
        varied(random, texture.near(root.at), coat.contrast * 0.7F).lit(1 + coat.shadow * (0.3F - depth));
    const float sheen = random.uniform(0, coat.contrast);
    std::vector<Knot> knots;
    for (int strand = 0; strand < coat.strandsInTuft; ++strand) {
        const Position offset{random.normal(coat.tuftRadius), random.normal(coat.tuftRadius)};
        const float stray = coat.frizz * length * (random.chance(0.1F) ? 0.3F : 0.05F);
        const Position drift{random.normal(stray), random.normal(stray)};
        const Rgba colour = varied(random, tuftColour, coat.contrast * 0.7F);
        const float width = coat.width * random.uniform(0.6F, 1.3F);
        const int last = std::max(2, static_cast<int>(parts * random.uniform(0.55F, 1.05F)));
        knots.clear();
        for (int i = 0; i <= std::min(last, steps); ++i) {
            const float t = static_cast<float>(i) / parts;
            const float toTip = static_cast<float>(i) / static_cast<float>(last);
            const float spread = mix(1.F, coat.tuftSpread, t);
            const Position at{spine[i].x + offset.x * spread + drift.x * t * t,
                              spine[i].y + offset.y * spread + drift.y * t * t};
            const float light = mix(1.F, coat.tipGain, t) * std::max(1 + sheen * std::sin(phase + 7 * t), 0.2F);
            const float glint = random.chance(coat.glints) ? random.uniform(0, 2.5F) : 0;
            const Rgba shine = mix(colour, Rgba{0.3F, 0.3F, 0.3F, 1}, 0.2F) * Rgba{glint, glint, glint, 0};
            knots.push_back({at, width * (1 - 0.8F * toTip * toTip * toTip), colour.lit(light) + shine});
        }
        drawStroke(layer, knots);
    }
}

Coat randomStyle(Random& random) {
    return {.tuftSpread = random.logUniform(0.2F, 2.5F),
            .scatter = random.uniform(0.1F, 0.8F),
            .frizz = random.logUniform(0.15F, 1.3F),
            .curl = random.chance(0.2F) ? random.uniform(0.1F, 1.3F) : 0,
            .combAngle = random.angle(),
            .comb = random.chance(0.5F) ? random.uniform(0, 0.9F) : 0,
            .contrast = random.logUniform(0.08F, 0.55F),
            .tipGain = random.chance(0.08F) ? random.logUniform(1.5F, 5) : random.logUniform(0.6F, 1.6F),
            .glints = random.chance(0.55F) ? random.logUniform(0.01F, 0.25F) : 0,
            .shadow = random.uniform(0, 1.1F),
            .patchiness = random.uniform(0.1F, 0.6F)};
}

} // namespace

Field randomBody(Random& random, Size size, Position centre, float radius) {
    Layer shapes(size);
    const Rgba solid{0, 0, 0, 1};
    const bool angular = random.chance(0.22F);
    const bool lumpy = !angular && random.chance(0.7F);
    for (int i = 0, count = random.whole(1, 4); i < count; ++i) {
        const float reach = radius * (i == 0 ? 1 : random.uniform(0.2F, 0.7F));
        const Position at = advance(centre, random.angle(), i == 0 ? 0 : radius * 0.8F);
        const Position radii{reach, reach * random.uniform(0.45F, 1)};
        drawPatch(shapes, at, radii, random.angle(), angular, solid, 0);
    }
    for (int limbs = random.chance(0.25F) ? random.whole(1, 4) : 0; limbs > 0; --limbs) {
        const Knot start{centre, radius * random.logUniform(0.04F, 0.4F), solid};
        drawStroke(shapes, wander(random, start, random.angle(), radius * 2, 0.8F, 0.4F));
    }
    Layer holes(size);
    for (int count = random.chance(0.25F) ? random.whole(1, 10) : 0; count > 0; --count) {
        const float reach = radius * random.logUniform(0.03F, 0.25F);
        const float direction = random.angle();
        const Position at = advance(centre, direction, radius * random.uniform());
        const Position radii{reach, reach * random.uniform(0.2F, 1)};
        drawPatch(holes, at, radii, random.angle(), angular, solid, 0);
    }

    const float coarsest = radius * random.logUniform(0.1F, 0.8F);
    const float strength = lumpy ? coarsest * random.uniform(0.03F, 0.16F) : 0;
    const Field dx = noise(random, size, coarsest, std::max(coarsest / 8, 3.F), 0.45F);
    const Field dy = noise(random, size, coarsest, std::max(coarsest / 8, 3.F), 0.45F);
    Field body(size);
    body.forEach([&](float& cover, int x, int y) {
        const Position at{static_cast<float>(x) + dx(x, y) * strength, static_cast<float>(y) + dy(x, y) * strength};
        const Position corner{std::floor(at.x), std::floor(at.y)};
        const auto value = [&](float right, float down) {
            const Position p{corner.x + right, corner.y + down};
            return shapes.near(p).a * (1 - holes.near(p).a);
        };
        const float across = at.x - corner.x;
        cover = mix(mix(value(0, 0), value(1, 0), across), mix(value(0, 1), value(1, 1), across), at.y - corner.y);
    });
    return body;
}

void lightBody(Random& random, Layer& texture, const Field& body, float scale) {
    const float reach = random.logUniform(1.5F, 14) * scale;
    const Field inside = blurred(body, reach);
    const Position toLight = advance({}, random.angle(), reach);
    const float side = random.uniform(0, 2);
    const float rim = random.uniform(-2.2F, 1);
    Field light(texture.size);
    light.forEach([&](float& value, int x, int y) {
        const float ahead = inside.near({static_cast<float>(x) + toLight.x, static_cast<float>(y) + toLight.y});
        value = side * (inside(x, y) - ahead) * 2 + rim * std::min(1 - inside(x, y), 0.55F);
    });
    shade(texture, light, 1);
}

void weather(Random& random, Layer& layer, float scale) {
    const Field mottle = noise(random, layer.size, random.logUniform(3, 24) * scale, 2 * scale, 0.75F);
    const float shine = random.chance(0.5F) ? random.logUniform(0.02F, 0.6F) : 0;
    const float threshold = random.uniform(0.8F, 2);
    shade(layer, mottle, random.uniform(0.1F, 0.8F));
    layer.forEach([&](Rgba& pixel, int x, int y) {
        const float white = shine * saturate(mottle(x, y) - threshold) * pixel.a;
        pixel = pixel + Rgba{white, white, white, 0};
    });
}

void drawBody(Layer& layer, const Field& body, const Layer& texture) {
    layer.forEach([&](Rgba& pixel, int x, int y) { pixel = (texture(x, y) * body(x, y)).over(pixel); });
}

Coat randomFuzz(Random& random, float scale) {
    Coat coat = randomStyle(random);
    coat.length = random.logUniform(2, 9) * scale;
    coat.width = random.logUniform(0.15F, 0.7F) * scale;
    coat.density = random.logUniform(1, 7) / scale;
    coat.strandsInTuft = random.whole(1, 8);
    coat.tuftRadius = random.uniform(0.3F, 1.3F) * scale;
    return coat;
}

Coat randomFur(Random& random, float scale) {
    Coat coat = randomStyle(random);
    coat.length = random.logUniform(8, 50) * scale;
    coat.width = random.logUniform(0.15F, 2.4F) * scale;
    coat.density = random.logUniform(1.2F, 6) / coat.width;
    coat.strandsInTuft = random.whole(2, 30);
    coat.tuftRadius = random.logUniform(0.7F, 4) * scale;
    return coat;
}

Coat randomLongHair(Random& random, float scale) {
    Coat coat = randomStyle(random);
    coat.length = random.logUniform(50, 190) * scale;
    coat.width = random.logUniform(0.15F, 0.9F) * scale;
    coat.density = random.logUniform(0.6F, 5) / coat.width;
    coat.strandsInTuft = random.whole(4, 60);
    coat.tuftRadius = random.logUniform(1, 7) * scale;
    coat.scatter *= 0.6F;
    coat.frizz *= 0.7F;
    return coat;
}

Coat randomFlyaways(Random& random, float scale) {
    Coat coat = randomStyle(random);
    coat.length = random.logUniform(15, 130) * scale;
    coat.width = random.logUniform(0.15F, 1.3F) * scale;
    coat.density = random.logUniform(0.02F, 0.4F) / scale;
    coat.strandsInTuft = random.whole(1, 2);
    coat.scatter += 0.5F;
    coat.frizz *= 2;
    return coat;
}

Coat randomHairstyle(Random& random, float scale) {
    Coat coat = randomStyle(random);
    const bool cropped = random.chance(0.25F);
    const bool curly = random.chance(0.33F);
    coat.length = (cropped ? random.logUniform(6, 35) : random.logUniform(50, 150)) * scale;
    coat.width = random.logUniform(0.25F, 1.1F) * scale;
    coat.density = random.logUniform(0.8F, 3) / coat.width;
    coat.strandsInTuft = random.whole(4, 40);
    coat.tuftRadius = random.logUniform(0.8F, cropped ? 2.5F : 5) * scale;
    coat.tuftSpread = random.logUniform(0.3F, 1.6F);
    coat.sweep = (random.chance(0.5F) ? 1 : -1) * (cropped ? random.uniform(0.4F, 1.4F) : random.uniform(1.2F, 1.6F));
    coat.burial = std::max(std::cos(coat.sweep), 0.3F);
    coat.cling = random.logUniform(0.05F, 0.5F);
    coat.scatter = random.logUniform(0.04F, 0.4F);
    coat.frizz = random.logUniform(0.05F, 0.6F);
    coat.curl = random.chance(0.55F) ? random.uniform(0.15F, 0.8F) : 0;
    coat.ringlet = curly ? coat.length * random.logUniform(0.04F, 0.2F) : 0;
    coat.comb = random.chance(0.3F) ? random.uniform(0, 0.6F) : 0;
    coat.glints /= 3;
    return coat;
}

Coat looseLocksOf(Random& random, Coat style) {
    style.density *= random.logUniform(0.03F, 0.4F);
    style.sweep *= random.uniform(0.55F, 0.95F);
    style.cling *= random.uniform(0, 0.5F);
    style.scatter += 0.15F;
    style.frizz *= 1.5F;
    style.ringlet *= 1.3F;
    return style;
}

Coat straysOf(Random& random, Coat style) {
    style.length = std::min(style.length, 90.F) * random.logUniform(0.4F, 1.2F);
    style.density = random.logUniform(0.08F, 1.6F);
    style.burial = 0.3F;
    style.width *= random.uniform(0.4F, 1);
    style.strandsInTuft = 1;
    style.sweep *= random.uniform(0.4F, 1);
    style.cling = 0.01F;
    style.scatter = random.uniform(0.25F, 0.9F);
    style.frizz = random.logUniform(0.7F, 3.5F);
    return style;
}

void drawCoat(Random& random, Layer& layer, const Field& body, const Layer& texture, const Coat& coat) {
    const auto roots = outlineOf(body);
    const Field slopes = blurred(body, coat.cling > 0 ? 20 : 0);
    const Field patches = noise(random, layer.size, std::max(coat.length * 2, 40.F), std::max(coat.length / 2, 10.F));
    const auto tufts = static_cast<int>(static_cast<float>(roots.size()) * coat.density) / coat.strandsInTuft;
    for (int i = 0; i < tufts; ++i) {
        Root root = roots[random.bits() % roots.size()];
        const float length = coat.length * std::exp(patches.near(root.at) * coat.patchiness + random.normal(0.2F));
        // Most tufts start inside, which hides the body's outline and gives it the same grain.
        const Position deeper = advance(root.at, root.outward, -length * random.uniform(0.05F, 0.8F) * coat.burial);
        root.at = body.near(deeper) > 0.5F ? deeper : advance(root.at, root.outward, -coat.tuftRadius);
        drawTuft(random, layer, texture, slopes, coat, root, length,
                 1 - static_cast<float>(i) / static_cast<float>(tufts));
    }
}

void drawPlant(Random& random, Layer& layer, Position centre, const Layer& texture, float scale) {
    const float leafLength = random.logUniform(7, 80) * scale;
    const float leafWidth = std::min(leafLength * random.logUniform(0.08F, 0.55F), 26 * scale);
    const float reach = random.uniform(60, 190) * scale;
    const float contrast = random.uniform(0.2F, 0.9F);
    const float bluntness = random.uniform(0.4F, 1);
    const float heading = random.angle();
    const float fan = random.uniform(0.4F, 2.5F);
    const int stems = random.whole(10, 45);
    const float cover = reach * reach * fan * random.logUniform(0.5F, 4);
    const int leaves = std::min(static_cast<int>(cover / leafLength / leafWidth) / stems + 1, 50);
    const Rgba bark = random.chance(0.5F) ? texture.near(centre).lit(0.6F) : randomColour(random).lit(0.4F);
    for (int i = 0; i < stems; ++i) {
        const float angle = heading + random.normal(fan);
        const Knot start{centre, random.logUniform(0.8F, 5) * scale, varied(random, bark, 0.3F)};
        const auto stem = wander(random, start, angle, reach * random.uniform(0.5F, 1.1F), 0.6F, 0.3F);
        drawStroke(layer, stem, 0.5F);
        for (int j = 0; j < leaves; ++j) {
            Knot base = stem[random.bits() % stem.size()];
            base.colour = varied(random, texture.near(base.at), contrast);
            const float direction = angle + random.normal(0.8F);
            auto leaf = wander(random, base, direction, leafLength * random.uniform(0.5F, 1.2F), 0.4F, 1);
            const float width = leafWidth * random.uniform(0.3F, 1.2F);
            const float fade = random.normal(contrast);
            for (size_t k = 0; k < leaf.size(); ++k) {
                const float t = static_cast<float>(k) / static_cast<float>(leaf.size() - 1);
                leaf[k].width = width * std::pow(4 * t * (1 - t), bluntness);
                leaf[k].colour = leaf[k].colour.lit(std::exp(fade * (t - 0.5F)));
            }
            drawStroke(layer, leaf, random.uniform(-0.3F, 0.7F));
        }
    }
}

void drawTangle(Random& random, Layer& layer, Position centre, const Layer& texture, float scale) {
    const float width = random.logUniform(1.2F, 18) * scale;
    const float reach = random.uniform(40, 100) * scale;
    const float roundness = random.uniform(0.2F, 0.92F);
    const float bend = random.logUniform(0.1F, 2);
    const int count = std::min(static_cast<int>(reach / width * random.logUniform(1, 8)) + 2, 150);
    for (int i = 0; i < count; ++i) {
        const float angle = random.angle();
        const Position middle{centre.x + random.normal(reach / 2), centre.y + random.normal(reach / 2)};
        // What is drawn first lies deeper, in the shadow of the rest.
        const float light = mix(1 - roundness, 1.2F, static_cast<float>(i) / static_cast<float>(count));
        const Knot start{advance(middle, angle, -reach * 1.2F), width * random.uniform(0.6F, 1.2F)};
        auto knots = wander(random, start, angle, reach * 2.4F, bend, 0.8F);
        for (Knot& knot : knots) knot.colour = mix(texture.near(middle), texture.near(knot.at), 0.4F).lit(light);
        drawStroke(layer, knots, roundness);
    }
}

void drawNet(Random& random, Layer& layer, const Field& outline, const Layer& texture, float scale) {
    const Field bend = noise(random, layer.size, 150 * scale, 150 * scale);
    const float spacing = random.logUniform(3.5F, 22) * scale;
    const float usualHalf = spacing * random.uniform(0.06F, 0.26F);
    // A net that curves away looks denser there, and catches the light unevenly.
    const Field slant = noise(random, layer.size, 130 * scale, 60 * scale);
    const Field lighting = noise(random, layer.size, 90 * scale, 25 * scale);
    const float curvature = random.uniform(0, 0.5F);
    const float unevenness = random.uniform(0, 0.9F);
    const float relief = random.uniform(0, 1.6F);
    const float bending = random.uniform(0, 10) * scale;
    const float light = random.logUniform(0.7F, 2);
    float angle = random.angle();
    for (int pass = 0, passes = random.whole(2, 4); pass < passes; ++pass, angle += random.uniform(0.8F, 1.6F)) {
        const Position direction = advance({}, angle, 1);
        layer.forEach([&](Rgba& pixel, int x, int y) {
            if (outline(x, y) <= 0) return;
            const float along = static_cast<float>(x) * direction.x + static_cast<float>(y) * direction.y;
            const float side = std::remainder(along + bend(x, y) * bending, spacing);
            const float half = std::min(usualHalf * std::exp(curvature * slant(x, y)), spacing * 0.45F);
            const float cover = saturate(std::min(side + 0.5F, half) - std::max(side - 0.5F, -half));
            const float shading = (pass < 2 ? light * 0.6F : light) * std::exp(unevenness * lighting(x, y)) *
                                  std::max(1 + relief * side / (half + 0.3F), 0.08F);
            pixel = (texture(x, y).lit(shading) * (cover * outline(x, y))).over(pixel);
        });
    }
}

void drawVeil(Random& random, Layer& layer, const Field& outline, const Layer& texture, float scale) {
    const Field folds = noise(random, layer.size, random.logUniform(50, 250) * scale, 40 * scale, 0.4F);
    const float thickness = random.logUniform(0.35F, 5);
    const float pleats = random.uniform(0.5F, 5);
    const float depth = random.uniform(0.1F, 0.9F);
    layer.forEach([&](Rgba& pixel, int x, int y) {
        if (outline(x, y) <= 0) return;
        const float opacity = 1 - std::exp(-thickness * std::exp(depth * std::sin(folds(x, y) * pleats)));
        pixel = (texture(x, y) * (opacity * outline(x, y))).over(pixel);
    });
}

} // namespace flyaway::scenes
