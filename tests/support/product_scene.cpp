#include "support/product_scene.hpp"

#include "scenes/layer.hpp"
#include "support/support.hpp"

namespace flyaway::test {

ProductScene productScene(Colour backdrop, Colour mug, uint64_t seed) {
    using namespace scenes;
    Random random(seed);
    const Size size{640, 480};
    const auto paint = [](Colour c) {
        return Rgba{static_cast<float>(c.red), static_cast<float>(c.green), static_cast<float>(c.blue), 255} *
               (1.F / 255);
    };
    const Position middle{random.uniform(270, 310), random.uniform(220, 250)};
    const auto at = [&](float dx, float dy) { return Position{middle.x + dx, middle.y + dy}; };
    Layer subject(size);
    std::vector<Knot> handle;
    for (int i = -10; i <= 10; ++i)
        handle.push_back({advance(at(105, 0), static_cast<float>(i) / 5.5F, 70), 22, paint(mug)});
    drawStroke(subject, handle, 0.1F);
    drawPatch(subject, middle, {110, 130}, 0, true, paint(mug), -0.03F);
    drawPatch(subject, middle, {60, 45}, 0, true, paint({250, 250, 250}), 0);
    drawPatch(subject, middle, {25, 5}, 0, true, paint({30, 30, 30}), 0);
    subject = blurred(subject, 0.6F);
    Layer shadow(size);
    drawPatch(shadow, at(-40, 135), {170, 30}, 0, false, {0, 0, 0, 0.35F}, 0);
    shadow = blurred(shadow, 11);

    const Position light = randomPosition(random, size);
    const Picture photo = draw({size, 3, Depth::U8}, [&](int x, int y, int c) {
        const float away = std::hypot(static_cast<float>(x) - light.x, static_cast<float>(y) - light.y) / 640;
        const Rgba behind = paint(backdrop).lit(1 - 0.04F * away * away);
        // The backdrop's light tints the subject a little.
        const Rgba front = mix(subject(x, y), behind * subject(x, y).a,
                               std::abs(static_cast<float>(x) - middle.x + 105) < 6 ? 0.25F : 0);
        const Rgba pixel = front.over(shadow(x, y).over(behind));
        return std::array{pixel.r, pixel.g, pixel.b}[c] + random.normal(0.004F);
    });
    const auto pixelAt = [&](float dx, float dy) {
        return Point{static_cast<int>(middle.x + dx), static_cast<int>(middle.y + dy)};
    };
    return {photo, draw({size}, [&](int x, int y, int) { return subject(x, y).a; }), pixelAt(135, 0), pixelAt(0, 25),
            pixelAt(-140, 138)};
}

} // namespace flyaway::test
