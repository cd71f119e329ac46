#include <cmath>

#include "flyaway/foreground.hpp"
#include "flyaway/metrics.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

double colourError(const Picture& colours) {
    double sum = 0;
    for (int y = 0; y < colours.size().height; ++y) {
        for (int x = 0; x < colours.size().width; ++x) {
            for (int c = 0; c < 3; ++c)
                sum += scene().alpha.value({x, y}) *
                       std::abs(colours.value({x, y}, c) - scene().foreground.value({x, y}, c));
        }
    }
    return sum;
}

Picture cut(const Picture& photo, const Picture& alpha, const ForegroundOptions& options, int lanes = 0) {
    return queue(lanes).download(cutOut(queue(lanes), queue(lanes).upload(photo), queue(lanes).upload(alpha), options));
}

TEST(Foreground, RemovesMostOfTheHalo) {
    const double halo = colourError(cut(scene().photo, scene().alpha, {.clean = false}));
    for (const int lanes : {0, 1}) EXPECT_LT(colourError(cut(scene().photo, scene().alpha, {}, lanes)), 0.65 * halo);
    EXPECT_LT(colourError(queue().download(
                  foregroundColours(queue(), queue().upload(scene().photo), queue().upload(scene().alpha), {}))),
              0.65 * halo);
}

TEST(Foreground, IsRightForEachWayOfBlending) {
    const Picture alpha =
        draw({{70, 37}}, [](int x, int, int) { return std::clamp(static_cast<float>(x - 25) / 20, 0.F, 1.F); });
    for (const Blending blending : {Blending::Encoded, Blending::Linear}) {
        const double gamma = blending == Blending::Linear ? 2.4 : 1;
        const double offset = blending == Blending::Linear ? 0.055 : 0;
        const Picture photo = draw({alpha.size(), 3}, [&](int x, int y, int c) {
            const double light = std::lerp(std::pow((c == 0 ? 0.1 : 0.7) + offset, gamma),
                                           std::pow((c == 0 ? 0.9 : 0.2) + offset, gamma), alpha.value({x, y}));
            return static_cast<float>(std::pow(light, 1 / gamma) - offset);
        });
        const Picture result = cut(photo, alpha, {Depth::F32, blending});
        for (int x = 31; x < 70; ++x) EXPECT_NEAR(result.value({x, 20}, 0), 0.9, 0.04) << x;
    }
}

TEST(Foreground, LeavesNoRimOfAnotherHueWhenTheAlphaIsALittleOff) {
    // White fur on green turns lilac where alpha is too low.
    const auto cover = [](int x) { return std::clamp(static_cast<float>(x - 25) / 20, 0.F, 1.F); };
    const Picture photo =
        draw({{70, 37}, 3}, [&](int x, int, int c) { return std::lerp(c == 1 ? 0.5F : 0.05F, 0.8F, cover(x)); });
    const Picture alpha = draw({photo.size()}, [&](int x, int, int) { return std::pow(cover(x), 1.5F); });
    const Picture result = cut(photo, alpha, {Depth::F32});
    for (int x = 27; x < 70; ++x) EXPECT_NEAR(result.value({x, 20}, 0), result.value({x, 20}, 1), 0.03) << x;
}

TEST(Foreground, OpaquePixelsAreThePhotosAndClearOnesAreEmpty) {
    Random random(13);
    for (int trial = 0; trial < 24; ++trial) {
        const Format format{{random.whole(1, 60), random.whole(1, 40)},
                            trial % 4 + 1,
                            std::array{Depth::U8, Depth::U16, Depth::F32}[trial % 3]};
        const Picture photo = draw(format, [&](int, int, int c) {
            return c == format.colourChannels() ? std::min(random.uniform(0, 2), 1.F) : random.uniform();
        });
        const Picture alpha = draw({format.size}, [&](int, int, int) {
            return std::clamp(random.chance(0.3F) ? random.uniform(0.995F, 1.002F) : random.uniform(-0.3F, 1), 0.F,
                              1.F);
        });
        const Picture result = cut(photo, alpha, {format.depth});
        const int last = format.colourChannels();
        const Picture expected = draw(result.format(), [&](int x, int y, int c) {
            const float stored = result.value({x, y}, last);
            if (c == last) return std::min(alpha.value({x, y}), format.hasAlpha() ? photo.value({x, y}, last) : 1);
            return stored == 0 ? 0 : stored == 1 ? photo.value({x, y}, c) : result.value({x, y}, c);
        });
        EXPECT_LE(largestDifference(result, expected), format.depth == Depth::U16 ? 1.6e-5 : 0) << trial;
    }
}

TEST(Metrics, AgreeWithAnIndependentScorer) {
    // The expected values are those of a NumPy and SciPy implementation of the paper's definitions.
    const Format format{{48, 40}, 1, Depth::U8};
    const Picture truth = draw(format, [](int x, int y, int) {
        return static_cast<float>(std::clamp((x - 14) * 13 + y % 5 * 9, 0, 255)) / 255;
    });
    const Picture matte = draw(format, [](int x, int y, int) {
        return static_cast<float>(std::clamp((x - 16) * 17 + x * y * 37 % 101 - 50, 0, 255)) / 255;
    });
    const MatteErrors errors =
        measureErrors(matte, truth, drawLabels(format.size, [](int x, int) {
                          return x < 8 ? Label::Background : x > 40 ? Label::Foreground : Label::Unknown;
                      }));
    EXPECT_NEAR(errors.sad, 0.086796078, 1e-8);
    EXPECT_NEAR(errors.mse, 10.851409132, 1e-7);
    EXPECT_NEAR(errors.gradient, 0.026907695, 1e-8);
    EXPECT_NEAR(errors.connectivity, 0.085147059, 1e-8);
}

} // namespace
} // namespace flyaway::test
