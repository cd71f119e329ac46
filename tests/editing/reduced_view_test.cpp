#include <cmath>
#include <numbers>

#include "editing/view.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

constexpr Size photoSize{1200, 16};

/// A row of the canvas, for a photo of upright stripes.
std::vector<double> shownRow(const std::function<float(int x)>& stripes, float zoom) {
    const Picture photo = draw({photoSize, 3, Depth::U8}, [&](int x, int, int) { return stripes(x); });
    const Preview preview{.region = Rect::of(photoSize), .photo = Pyramid(queue(), queue().upload(photo), false)};
    const View view{.size = {280, 2}, .zoom = zoom, .mode = ViewMode::Photo};
    const Picture frame = drawView(queue(), {std::make_shared<Preview>(preview)}, view);
    std::vector<double> row(view.size.width);
    for (int x = 0; x < view.size.width; ++x) row[x] = frame.value({x, 0});
    return row;
}

TEST(ReducedView, FromHalfSizeOnIsNearlyAsSharpAsTheMeanOverEachOfItsPixels) {
    constexpr double quarterTurn = std::numbers::pi / 2;
    for (const float zoom : {0.52F, 0.56F, 0.6F, 0.65F, 0.8F}) {
        // A wave of four of the canvas's pixels.
        const std::vector<double> row = shownRow(
            [&](int x) { return static_cast<float>(0.5 + 0.4 * std::sin((x + 0.5) * zoom * quarterTurn)); }, zoom);
        double amplitude = 0;
        for (int x = 0; x < 280; ++x) amplitude += row[x] * std::sin((x + 0.5) * quarterTurn) / 140;
        EXPECT_GT(amplitude / 0.4, 0.9 * std::sin(quarterTurn / 2) / (quarterTurn / 2)) << zoom;
    }
}

TEST(ReducedView, LosesNoHairWhereverItFalls) {
    for (const float zoom : {0.26F, 0.51F, 0.6F, 0.9F}) {
        const std::vector<double> row = shownRow([](int x) { return x % 31 == 15 ? 1.F : 0.F; }, zoom);
        std::vector<double> light(40);
        for (int x = 0; x < 280; ++x) light[static_cast<size_t>((x + 0.5) / zoom / 31)] += row[x];
        for (size_t hair = 0; hair < 10; ++hair) EXPECT_NEAR(light[hair] / zoom, 1, 0.5) << zoom << " " << hair;
    }
}

} // namespace
} // namespace flyaway::test
