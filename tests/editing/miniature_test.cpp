#include "editing/miniature.hpp"

#include "imaging/changes.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

TEST(Miniature, ThatIsPatchedIsNearlyTheOneMadeAfresh) {
    const Format format{{700, 500}};
    Random random(31);
    for (int trial = 0; trial < 12; ++trial) {
        const Rect tiles = Rect::at({random.whole(0, 40), random.whole(0, 28)}, {random.whole(0, 9), 4});
        const auto ramp = [&](float within) {
            return queue().upload(draw(format, [&](int x, int y, int) {
                return static_cast<float>(x + y) / 1200 + (pixelsOf(tiles).contains(Point{x, y}) ? within : 0);
            }));
        };
        const Miniature miniature{{random.whole(0, 90), random.whole(0, 90), 700, 480}, {131, 97}};
        const Picture earlier = miniature.of(queue(), ramp(0), Filter::Bilinear);
        // The patch may lie up to half a pixel of the photo aside, which is an eighth of the miniature's.
        EXPECT_LT(largestDifference(miniature.again(queue(), ramp(1), earlier, tiles),
                                    miniature.of(queue(), ramp(1), Filter::Bilinear)),
                  0.25)
            << trial;
    }
}

} // namespace
} // namespace flyaway::test
