#include "pipeline/screen_search.hpp"
#include "support/staged.hpp"

namespace flyaway::test {
namespace {

Picture cutoutOf(const Document& document) {
    return queue().download(Pipeline(document).cutout(queue()));
}

Picture channelOf(const Picture& picture, int channel) {
    return draw({picture.size()}, [&](int x, int y, int) { return picture.value({x, y}, channel); });
}

/// Brown, solid and striped up to column 40, and then half clear and pale up to 50.
Document paleFringe() {
    const Size size{80, 32};
    Document document = Document::of({draw({size, 3, Depth::U8}, [](int x, int y, int c) {
        return x < 40 ? std::array{0.4F, 0.25F, 0.1F}[c] * (y % 2 == 0 ? 0.9F : 1.1F) : 0.9F;
    })});
    document.matte = draw({size}, [](int x, int, int) { return x < 40 ? 1.F : x < 50 ? 0.5F : 0.F; });
    document.settings = {.trimap{Source::Matte}, .cleanColours = false};
    return document;
}

TEST(Decontaminate, PullsSoftPixelsTowardTheSolidColourAndNothingElse) {
    Document document = paleFringe();
    const Picture plain = cutoutOf(document);
    for (const float amount : {0.5F, 1.F}) {
        document.settings.repair.decontaminate = amount;
        const Picture pulled = cutoutOf(document);
        for (const int c : {0, 1, 2})
            EXPECT_NEAR(pulled.value({45, 16}, c), std::lerp(0.9F, std::array{0.4F, 0.25F, 0.1F}[c], amount), 0.02);
        for (const Rect kept : {Rect{0, 0, 40, 32}, {50, 0, 80, 32}})
            EXPECT_EQ(largestDifference(pulled.crop(kept), plain.crop(kept)), 0);
        EXPECT_EQ(largestDifference(channelOf(pulled, 3), channelOf(plain, 3)), 0);
        EXPECT_NEAR(written(document, Output::Foreground).value({45, 16}, 2), pulled.value({45, 16}, 2), 0.01);
    }
}

TEST(PaintedColour, ReplacesSoftPixelsKeepsTheTextureOfSolidOnesAndChangesNoAlpha) {
    Document document = paleFringe();
    const Picture plain = cutoutOf(document);
    const std::array blue{0.2F, 0.2F, 0.6F};
    document.colour = draw({document.size(), 4, Depth::U8}, [&](int, int y, int c) {
        return c < 3 ? blue[c] : y < 16 ? 1.F : 0.F;
    });
    const Picture painted = cutoutOf(document);
    const auto lightness = [](const Picture& picture, Point p) {
        return 0.3F * picture.value(p, 0) + 0.59F * picture.value(p, 1) + 0.11F * picture.value(p, 2);
    };
    for (const int c : {0, 1, 2}) EXPECT_NEAR(painted.value({45, 8}, c), blue[c], 0.003);
    for (const Point solid : {Point{20, 8}, {20, 9}}) {
        EXPECT_NEAR(lightness(painted, solid), std::sqrt(lightness(plain, solid) * lightness(painted, {45, 8})), 0.005);
        EXPECT_NEAR(painted.value(solid, 2) / painted.value(solid, 0), 3, 0.1);
    }
    for (const Rect kept : {Rect{0, 16, 80, 32}, {50, 0, 80, 32}})
        EXPECT_EQ(largestDifference(painted.crop(kept), plain.crop(kept)), 0);
    EXPECT_EQ(largestDifference(channelOf(painted, 3), channelOf(plain, 3)), 0);
}

/// A grey disc with a green rim, and lower down a broad patch of the screen's own green, before a backdrop.
Document tinged(const Pixel& backdrop) {
    const Shape head = disc({120, 80}, 50);
    const Shape shirt = box(70, 150, 170, 240);
    Document document = redShape({240, 240}, joined({head, shirt}));
    document.photo.pixels = draw({document.size(), 3, Depth::U8}, [&](int x, int y, int c) {
        const float depth = head(static_cast<float>(x), static_cast<float>(y));
        const float own = y > 140 ? std::array{0.15F, 0.6F, 0.2F}[c] : c == 1 && depth < 10 ? 0.62F : 0.5F;
        return std::lerp(backdrop(x, y, c), own, document.matte.value({x, y}));
    });
    return document;
}

float green(int /*x*/, int /*y*/, int c) {
    return std::array{0.1F, 0.75F, 0.2F}[c];
}

TEST(Despill, TakesItsShareOfTheTingeWithAnySourceAndLeavesGreenClothes) {
    const Point rim{120, 35};
    for (const Source source : {Source::Matte, Source::PlainBackdrop}) {
        Document document = tinged(green);
        document.settings.trimap.source = source;
        const auto excess = [&](Point at) {
            const Picture cutout = cutoutOf(document);
            return cutout.value(at, 1) - cutout.value(at, 0);
        };
        EXPECT_NEAR(excess(rim), source == Source::Matte ? 0.12 : 0, 0.02);
        for (const float amount : {0.F, 0.5F, 1.F}) {
            document.settings.repair = {.despill = amount, .findScreen = true};
            EXPECT_NEAR(excess(rim), 0.12 * (1 - amount), 0.02);
        }
        if (source == Source::Matte) {
            EXPECT_NEAR(excess({120, 200}), 0.45, 0.01);
        }
    }
}

TEST(Despill, UnaskedTakesOnlyAStudioScreenForOne) {
    const auto isScreen = [](const Pixel& backdrop) {
        Pipeline pipeline(tinged(backdrop));
        const Image labels = pipeline.trimap(queue()).labels();
        return static_cast<bool>(findScreenBehind(queue(), pipeline.photo(queue()), labels, false).mask);
    };
    Random random(5);
    EXPECT_TRUE(isScreen(green));
    EXPECT_FALSE(isScreen([&](int x, int y, int c) { return green(x, y, c) * random.uniform(0.5F, 1.2F); }));
    EXPECT_FALSE(isScreen([](int, int, int c) { return std::array{0.35F, 0.6F, 0.9F}[c]; }));
}

} // namespace
} // namespace flyaway::test
