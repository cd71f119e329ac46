#include <numeric>

#include "editing/snapping.hpp"
#include "flyaway/pipeline.hpp"
#include "flyaway/project.hpp"
#include "pipeline/document_parts.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

constexpr Size size{120, 90};

Document documentOf(const Pixel& matte) {
    Document document = Document::of({draw({size, 3, Depth::U8}, [](int, int, int) { return 0.5F; })});
    document.matte = draw({size}, matte);
    document.settings.trimap.source = Source::Matte;
    return document;
}

Picture alphaOf(const Document& document) {
    return queue().download(Pipeline(document).alpha(queue()));
}

/// A plane that has the value in its upper half.
Picture upperHalf(Picture Document::* plane, uint8_t value) {
    WritablePicture picture = partOf(plane).blankPlane(size).copy();
    std::ranges::fill(picture.samples<uint8_t>().first(size.area() / 2), value);
    return picture;
}

/// Of a subject that fills the right of a row.
float edgeIn(const Picture& alpha, int y) {
    return size.width - std::ranges::fold_left(alpha.row<float>(y), 0.F, std::plus());
}

void stroke(Document& document, uint8_t grey, Tip tip, Position from, Position to) {
    if (!document.mattePaint) document.mattePaint = partOf(&Document::mattePaint).blankPlane(size);
    const Picture before = document.mattePaint;
    StrokeCover cover;
    edit(document.mattePaint, [&](WritablePicture& layer) {
        for (int again = 0; again < 3; ++again)
            paintLayer(layer, before, cover, {from, 10}, {to, 10}, tip, std::array{grey});
    });
}

TEST(TouchUps, RevealAndHidePaintAsOnAMask) {
    const auto ramp = [](int x, int, int) { return static_cast<float>(x) / 119; };
    Document document = documentOf(ramp);
    stroke(document, 0, {1, 0.8F}, {-20, 30.25}, {140, 30.25});
    stroke(document, 255, {1, 0.5F}, {-20, 35}, {140, 35});
    const Picture expected = draw({size}, [&](int x, int y, int c) {
        const float hidden = y == 20 ? 0.75F : y == 40 ? 0.25F : y > 20 && y < 40 ? 1.F : 0.F;
        return std::lerp(ramp(x, y, c) * (1 - 0.8F * hidden), 1.F, y >= 25 && y < 45 ? 0.5F : 0.F);
    });
    EXPECT_LT(largestDifference(alphaOf(document), expected), 1.5 / 255);
}

TEST(TouchUps, ASoftBrushFadesFromItsHardnessToItsRim) {
    Document document = documentOf([](int, int, int) { return 0.F; });
    stroke(document, 255, {0.4F, 1}, {60.5, 40.5}, {60.5, 40.5});
    const Picture alpha = alphaOf(document);
    EXPECT_EQ(std::pair(alpha.value({64, 40}), alpha.value({71, 40})), std::pair(1.F, 0.F));
    for (int x = 64; x < 71; ++x) EXPECT_LT(alpha.value({x + 1, 40}), alpha.value({x, 40}));
}

TEST(TouchUps, TheEraserLeavesEachPlaneBlank) {
    for (const DocumentPart& part : documentParts()) {
        if (!part.isTouchUp()) continue;
        Random random(3);
        const Picture before = randomPicture({size, part.channels, Depth::U8}, random);
        WritablePicture plane = before.copy();
        const Dab dab{{40, 40}, 20};
        EXPECT_TRUE(hasPaint(before, dab, dab, *part.blank));
        eraseLine(plane, before, dab, dab, 0.8F, *part.blank);
        const Picture after = std::move(plane);
        for (int y = 30; y < 50; ++y) {
            for (int x = 30; x < 50; ++x)
                EXPECT_EQ(after.row<uint8_t>(y)[(x + 1) * part.channels - 1], *part.blank) << part.name;
        }
        EXPECT_EQ(largestDifference(after.crop({61, 0, 120, 90}), before.crop({61, 0, 120, 90})), 0) << part.name;
        EXPECT_FALSE(hasPaint(part.blankPlane(size), dab, dab, *part.blank));
    }
}

TEST(TouchUps, ShiftMovesTheEdgeOnlyWhereItIsPainted) {
    Document document =
        documentOf([](int x, int, int) { return std::clamp(static_cast<float>(x - 58) / 4, 0.F, 1.F); });
    const float edge = edgeIn(document.matte, 0);
    // A small photo's edge moves by up to 4 pixels.
    for (const int steps : {127, 40, -127}) {
        document.shift = upperHalf(&Document::shift, Document::untouched + steps);
        const Picture alpha = alphaOf(document);
        EXPECT_NEAR(edgeIn(alpha, 20), edge - 4.F * static_cast<float>(steps) / 127, 0.01);
        EXPECT_EQ(largestDifference(alpha.crop({0, 45, 120, 90}), document.matte.crop({0, 45, 120, 90})), 0);
    }
}

TEST(TouchUps, SmoothingEvensAnEdgeOutAndKeepsItCrisp) {
    Document document = documentOf([](int x, int y, int) { return x >= (y / 3 % 2 == 0 ? 58 : 62) ? 1.F : 0.F; });
    document.smoothing = upperHalf(&Document::smoothing, 153);
    const Picture alpha = alphaOf(document);
    for (int y = 12; y < 45; ++y) {
        EXPECT_NEAR(edgeIn(alpha, y), 60, 0.7);
        EXPECT_LE(std::ranges::count_if(alpha.row<float>(y), [](float value) { return value > 0 && value < 1; }), 5);
    }
    EXPECT_EQ(largestDifference(alpha.crop({0, 45, 120, 90}), document.matte.crop({0, 45, 120, 90})), 0);
}

/// The picture is what Flyaway 0.1.0 exported from the project.
TEST(TouchUps, OfVersionOneLookAsTheyDid) {
    const Document document = readProject(SOURCE_FOLDER "/tests/data/version1-touch-ups.flyaway");
    ASSERT_TRUE(document.tone && document.hardness);
    EXPECT_LT(
        largestDifference(alphaOf(document), readPhoto(SOURCE_FOLDER "/tests/data/version1-touch-ups.png").pixels),
        1e-4);
}

TEST(TouchUps, ALassoLeavesStrokesAlone) {
    WritablePicture labels = makeLabels(size);
    paintLine(labels, {{5, 5}, 3}, {{5, 60}, 3}, static_cast<uint8_t>(Label::Unknown));
    fillOutside(labels, std::array<Position, 3>{{{30, 10}, {110, 10}, {70, 80}}},
                static_cast<uint8_t>(Label::Background));
    const auto row = labels.row<Label>(30);
    EXPECT_EQ((std::array{row[5], row[20], row[70], row[119]}),
              (std::array{Label::Unknown, Label::Background, Label::Unpainted, Label::Background}));
}

TEST(Snapping, FindsADiscsEdgeWithinAFractionOfAPixel) {
    constexpr Position middle{60.3F, 45.6F};
    constexpr float radius = 30;
    Random random(8);
    const Picture photo = draw({size, 3, Depth::U8}, [&](int x, int y, int c) {
        const float outside =
            lengthOf(Position{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} - middle) - radius;
        return 0.3F + (c == 0 ? 0.2F : -0.05F) * std::erfc(outside / 1.2F) + random.uniform(-0.01F, 0.01F);
    });
    const auto onRim = [&](float angle, float off) {
        return middle + Position{std::cos(angle), std::sin(angle)} * (radius + off);
    };
    for (int i = 0; i < 12; ++i) {
        const auto angle = static_cast<float>(i);
        EXPECT_NEAR(lengthOf(snapToEdge(photo, onRim(angle, angle - 5.5F), 10) - middle), radius, 0.25) << i;
    }
    EXPECT_EQ(snapToEdge(photo, middle, 10), middle);
    const Curve curve = curveAlongEdge(photo, onRim(0.2F, 0), onRim(1.3F, 0));
    for (const float along : {0.25F, 0.5F, 0.75F}) EXPECT_NEAR(lengthOf(placeOn(curve, along) - middle), radius, 0.5);
    EXPECT_EQ(curveAlongEdge(photo, {50, 45}, {70, 45})[1], (Position{50, 45}));
}

} // namespace
} // namespace flyaway::test
