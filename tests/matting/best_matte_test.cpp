#include "flyaway/best_matte.hpp"

#include <cmath>

#include "flyaway/foreground.hpp"
#include "matting/estimate.hpp"
#include "matting/refiner.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

Picture best(const Picture& photo, const Picture& labels, const MatteOptions& options = {}) {
    return queue().download(bestMatte(queue(), queue().upload(photo), {queue(), queue().upload(labels)}, options));
}

Prior priorOf(const Picture& mask, const Picture& painted) {
    return {queue(), painted.size(), queue().upload(mask), queue().upload(painted)};
}

/// Unknown within `margin` of where the distance is zero, and foreground where it is more.
Picture bandAlong(Size size, float margin, const std::function<float(int x, int y)>& distance) {
    return drawLabels(size, [&](int x, int y) {
        return std::abs(distance(x, y)) < margin ? Label::Unknown
               : distance(x, y) > 0              ? Label::Foreground
                                                 : Label::Background;
    });
}

/// A band's slots go in the picture's order.
Buffer estimateOn(const Band& band, const std::function<float(Point, int plane)>& value) {
    std::vector<Point> slots = band.corners();
    std::ranges::sort(slots, {}, [](Point corner) { return std::pair(corner.y, corner.x); });
    const auto count = static_cast<int>(slots.size());
    const Picture planes =
        draw({{(count | 1) * tileSide, tileSide}, 1, Depth::F32, estimatePlanes}, [&](int x, int y, int) {
            const Point corner = slots[std::min(x / tileSide, count - 1)];
            return value({corner.x + x % tileSide, corner.y + y % tileSide}, y / tileSide);
        });
    return queue().upload(planes).buffer;
}

float encoded(float light) {
    return std::pow(light, 1 / 2.2F);
}

/// resources/refiner/reference.py describes the picture.
TEST(Refiner, MatchesWhatItWasTrainedAs) {
    const Size size{75, 43};
    const Picture photo = draw({size, 3, Depth::U8}, [](int x, int y, int c) {
        const int cover = std::clamp((2 * x - y - 40 + y * 7 % 11) * 8, 0, 128);
        const int value = (200 - 60 * c) * cover / 128 + (x * 3 + y * 5 + c * 29) % 41;
        return static_cast<float>(value) / 255;
    });
    const Picture labels = bandAlong(size, 28, [](int x, int y) { return static_cast<float>(2 * x - y) - 42.5F; });
    const Picture mask = draw({size}, [](int x, int y, int) { return 2 * x - y > 46 ? 1.F : 0.F; });
    const Picture painted = drawLabels(size, [](int, int y) { return y < 30 ? Label::Unpainted : Label::Unknown; });
    const std::string stored = contentOf(SOURCE_FOLDER "/tests/data/detail.matte");
    const Picture expected = draw(
        {size}, [&](int x, int y, int) { return reinterpret_cast<const float*>(stored.data())[y * size.width + x]; });

    const Trimap trimap(queue(), queue().upload(labels));
    const Image alpha = drawTrimap(queue(), trimap.labels(), Depth::F32);
    forEachBand(queue(), trimap.unknownTiles(), trimap.unknownTiles(), {}, [&](const Band& band) {
        const Picture coarse = draw(
            {size}, [](int x, int y, int) { return std::clamp(static_cast<float>(2 * x - y - 33) / 20, 0.F, 1.F); });
        const Buffer estimate = estimateOn(band, [&](Point at, int plane) {
            if (plane == estimateAlphaPlane) return Rect::of(size).contains(at) ? coarse.value(at) : 0;
            return plane < 3 ? 0.85F - 0.25F * static_cast<float>(plane) : 0.1F;
        });
        const LabelledPhoto labelled(queue(), queue().upload(photo), trimap.labels());
        const Refiner refiner(queue(), detailWeights(), false);
        band.store(queue(), refiner.refine(queue(), band, labelled, priorOf(mask, painted), estimate), 0, alpha);
    });
    EXPECT_LT(largestDifference(queue().download(alpha), expected), 1e-3);
}

TEST(BestMatte, GivesAHardEdgeThatIsOpaqueStraightAndAntialiased) {
    const Size size{200, 160};
    const auto distance = [](int x, int y) {
        return (static_cast<float>(x) - 0.3F * static_cast<float>(y) - 75) / 1.044F;
    };
    const Picture truth = draw({size}, [&](int x, int y, int) { return std::clamp(distance(x, y) + 0.5F, 0.F, 1.F); });
    // A red sign with a white rim, before noisy grass.
    Random random(5);
    const Picture photo = draw({size, 3, Depth::U8}, [&](int x, int y, int c) {
        const float sign = distance(x, y) < 6 || c == 0 ? 0.9F : 0.15F;
        return std::lerp((c == 1 ? 0.5F : 0.25F) + random.normal(0.04F), sign, truth.value({x, y}));
    });
    const Picture rough =
        draw({size}, [&](int x, int y, int) { return distance(x, y) > 2 * std::sin(y / 9.0) ? 1.F : 0.F; });
    const Picture alpha = best(photo, bandAlong(size, 14, distance), {.prior = priorOf(rough, makeLabels(size))});
    for (int y = 4; y < size.height - 4; ++y) {
        float shift = 0;
        for (int x = 0; x < size.width; ++x) {
            const float error = alpha.value({x, y}) - truth.value({x, y});
            ASSERT_LT(std::abs(error), std::abs(distance(x, y)) > 2 ? 0.03F : 0.25F) << x << "," << y;
            shift += error;
        }
        EXPECT_LT(std::abs(shift), 0.25) << y;
    }
}

TEST(BestMatte, KeepsToThePriorWhereThePhotoSaysNothingUnlessItIsBrushedAway) {
    const Size size{160, 256};
    const Picture photo = draw({size, 3, Depth::U8}, [](int, int, int) { return 0.9F; });
    const Picture labels = bandAlong(size, 24, [](int x, int) { return static_cast<float>(x - 80); });
    // Any size will do for a mask, at any level.
    for (const auto& [width, levels] : {std::pair{160, 0}, {80, 0}, {640, 0}, {160, 1}}) {
        const auto errorWith = [&, width = width, levels = levels](int edge, Label painted) {
            const auto step = [&](int across) {
                return draw({{across, across * 8 / 5}},
                            [&](int x, int, int) { return x * 160 >= edge * across ? 1.F : 0.F; });
            };
            const Picture alpha =
                best(photo, labels, {.levels = levels, .prior = priorOf(step(width), makeLabels(size, painted))});
            return sad(alpha, step(160)) * 1000 / size.height;
        };
        // The middle of the band is 12 pixels from either edge.
        for (const int edge : {68, 92}) EXPECT_LT(errorWith(edge, Label::Unpainted), 5) << width << " " << edge;
        EXPECT_GE(errorWith(68, Label::Unknown) + errorWith(92, Label::Unknown), 23.9);
    }
}

TEST(BestMatte, SuitsTheWayOfMixingSoThatDarkHairDoesNotGlow) {
    const auto made = scenes::furryScene({500, 400}, 6);
    const Picture photo = draw(made.photo.format(), [&](int x, int y, int) {
        return encoded(std::lerp(0.9F, 0.01F, made.alpha.value({x, y})));
    });
    const Picture forEncoded = draw(made.alpha.format(), [&](int x, int y, int) {
        return std::clamp((encoded(0.9F) - photo.value({x, y})) / (encoded(0.9F) - encoded(0.01F)), 0.F, 1.F);
    });
    const double apart = sad(forEncoded, made.alpha);
    const Picture alpha = best(photo, made.labels);
    EXPECT_LT(sad(alpha, forEncoded), 0.35 * apart);
    EXPECT_LT(sad(best(photo, made.labels, {.linear = true}), made.alpha), 0.5 * apart);

    const Picture cutout = queue().download(cutOut(queue(), queue().upload(photo), queue().upload(alpha), {}));
    int glowing = 0;
    for (int y = 0; y < 400; ++y) {
        for (int x = 0; x < 500; ++x) glowing += cutout.value({x, y}, 1) * cutout.value({x, y}, 3) > 50 / 255.F ? 1 : 0;
    }
    EXPECT_LT(glowing, 50);
}

} // namespace
} // namespace flyaway::test
