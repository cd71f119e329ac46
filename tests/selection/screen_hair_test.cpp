#include <cmath>

#include "editing/painting.hpp"
#include "support/backdrop_shoot.hpp"

namespace flyaway::test {
namespace {

using namespace studio;

constexpr Size size{480, 360};
constexpr Rgb brown{0.3F, 0.2F, 0.12F};
constexpr Rect collar{195, 215, 245, 360};
constexpr Rect lamp{400, 40, 440, 360};

float fromHead(Point p) {
    return static_cast<float>(std::hypot(p.x - 220, p.y - 170));
}

/// A head whose hair thins out evenly into a veil, with faint strands all through it.
float hairAt(Point p) {
    const float veil = std::clamp((110 - fromHead(p)) / 60, 0.F, 1.F);
    const bool strand = fromHead(p) < 135 && (p.x + p.y / 3) % 8 < 2;
    return strand ? std::lerp(veil, 1.F, 0.15F) : veil;
}

Rgb hairOn(const Rgb& screen, Point p) {
    return mixed(lit(screen, 1 - static_cast<float>(p.x) / 3000), brown, hairAt(p));
}

/// The pixels that are off, of 49,000 in thin hair. Dense hair that has lost the screen's tinge passes for opaque.
int wrongInHair(const Picture& alpha) {
    const auto thin = [&](Point p) { return hairAt(p) < 0.55F ? hairAt(p) : alpha.value(p); };
    return wrongPixels(alpha, thin, 0.1F) + wrongPixels(alpha, hairAt, 0.3F);
}

/// A rough disc that takes in the screen between the hair and misses the tips, and a slab of bare screen.
Document roughlySelected(Document document, const char* source) {
    const Picture mask = draw({size, 1, Depth::U8}, [](int x, int y, int) {
        return fromHead({x, y}) < 120 || Rect{0, 130, 200, 210}.contains({x, y}) ? 1.F : 0.F;
    });
    document.settings.trimap.source = sourceNamed(source);
    (document.settings.trimap.source == Source::Mask ? document.mask : document.subject) = mask;
    return document;
}

TEST(ScreenHair, KeepsFaintStrandsAndSeesThroughAVeil) {
    for (const Rgb& screen : {green, blue, lime}) {
        const Document document = shoot([&](Point p) { return hairOn(screen, p); }, size);
        const Picture cutout = cutoutOf(document);
        EXPECT_LT(wrongInHair(alphaOf(document)), 500) << screen[0];
        // Brown has more red than either screen's channel.
        for (const int c : {1, 2}) EXPECT_LT(cutout.value({220, 95}, c), cutout.value({220, 95}, 0)) << screen[0];
    }
}

TEST(ScreenHair, LeavesASpiltCollarOpaqueAndACreaseClear) {
    const Picture alpha = alphaOf(shoot(
        [](Point p) {
            if (collar.contains(p)) return mixed({0.8F, 0.8F, 0.8F}, green, 0.25F);
            return hairOn(lit(green, p.y % 100 < 3 ? 0.88F : 1), p);
        },
        size));
    for (int y = 225; y < 360; ++y) EXPECT_EQ(alpha.value({220, y}), 1) << y;
    for (int x = 0; x < 85; ++x) EXPECT_LT(alpha.value({x, 201}), 0.03) << x;
}

TEST(ScreenHair, IsKeyedWithinASelectionThatLeavesOtherThingsOut) {
    const Document photo = shoot([](Point p) { return lamp.contains(p) ? skin : hairOn(green, p); }, size);
    Document subject = roughlySelected(photo, "subject");
    const Picture alpha = alphaOf(subject);
    EXPECT_LT(wrongInHair(alpha), 500);
    subject.settings.cleanColours = false;
    EXPECT_EQ(largestDifference(alphaOf(subject), alpha), 0);

    Document masked = roughlySelected(photo, "mask");
    EXPECT_GT(wrongInHair(alphaOf(masked)), 5000);
    masked.settings.repair.findScreen = true;
    EXPECT_LT(wrongInHair(alphaOf(masked)), 500);
}

TEST(ScreenHair, YieldsToPaintedLabels) {
    Pipeline pipeline(roughlySelected(shoot([](Point p) { return hairOn(green, p); }, size), "subject"));
    EXPECT_EQ(queue().download(pipeline.alpha(queue())).value({30, 170}), 0);
    Document painted = pipeline.document();
    paint(painted.labels, {{30, 165}, 3}, {{30, 175}, 3}, 1);
    paint(painted.labels, {{215, 90}, 3}, {{225, 90}, 3}, 2);
    pipeline.setDocument(painted);
    const Picture alpha = queue().download(pipeline.alpha(queue()));
    EXPECT_EQ(alpha.value({30, 170}), 1);
    EXPECT_EQ(alpha.value({220, 90}), 0);
}

TEST(ScreenHair, DoesNotKeyASelectedShirtOfTheScreensHue) {
    constexpr Rect bust{160, 80, 320, 360};
    Document document =
        shoot([&](Point p) { return !bust.contains(p) ? green
                                    : p.y < 180       ? skin
                                                      : lit(green, 0.7F); }, size);
    document.settings.trimap.source = sourceNamed("subject");
    document.subject = draw({size, 1, Depth::U8}, [&](int x, int y, int) { return bust.contains({x, y}) ? 1.F : 0.F; });
    EXPECT_LT(wrongPixels(alphaOf(document), [&](Point p) { return bust.contains(p) ? 1.F : 0.F; }), 200);
}

} // namespace
} // namespace flyaway::test
