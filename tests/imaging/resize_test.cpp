#include <cmath>

#include "flyaway/convert.hpp"
#include "flyaway/resize.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

Picture resized(const Picture& picture, Size size, const ResizeOptions& options, int lanes = 0) {
    return queue(lanes).download(resize(queue(lanes), queue(lanes).upload(picture), size, options));
}

/// tests/data/resize.floats has PyTorch's results for these cases, in this order. reference.py beside it writes them.
TEST(Resize, MatchesPyTorch) {
    const std::string stored = contentOf(SOURCE_FOLDER "/tests/data/resize.floats");
    const auto* next = reinterpret_cast<const float*>(stored.data());
    const Picture source = draw({{23, 17}, 1, Depth::F32, 2}, [](int x, int y, int) {
        return static_cast<float>((y * 23 + x) * 7919 % 1009) / 1008;
    });
    for (const Size size : {Size{7, 5}, {31, 19}, {40, 3}, {1, 1}, {23, 6}}) {
        for (const Filter filter : {Filter::Nearest, Filter::Bilinear, Filter::Bicubic}) {
            for (const int flags : {0, 1, 2, 3}) {
                const Picture expected = draw(source.format().with(size), [&](int, int, int) { return *next++; });
                for (const int lanes : {0, 1}) {
                    EXPECT_LT(
                        largestDifference(resized(source, size, {filter, flags % 2 == 1, flags >= 2}, lanes), expected),
                        1e-5)
                        << toString(size) << " filter " << static_cast<int>(filter) << " flags " << flags;
                }
            }
        }
    }
    EXPECT_EQ(reinterpret_cast<const char*>(next), stored.data() + stored.size());
}

TEST(Resize, TreatsChannelsAsPlanesAndKeepsFlatColourFlat) {
    Random random(3);
    for (int trial = 0; trial < 20; ++trial) {
        const Size from{random.whole(1, 90), random.whole(1, 60)};
        const Size to{random.whole(1, 90), random.whole(1, 60)};
        const ResizeOptions options{static_cast<Filter>(trial % 3), random.chance(0.5F), random.chance(0.5F)};
        const Picture colour = randomPicture({from, 3}, random);
        const Picture planes =
            resized(draw({from, 1, Depth::F32, 3},
                         [&](int x, int y, int) { return colour.value({x, y % from.height}, y / from.height); }),
                    to, options);
        EXPECT_LT(
            largestDifference(resized(colour, to, options),
                              draw({to, 3}, [&](int x, int y, int c) { return planes.value({x, y + c * to.height}); })),
            1e-6);
        const auto flat = [](int, int, int c) { return c == 0 ? 1.F : 0.4F; };
        EXPECT_EQ(
            largestDifference(resized(draw({from, 4, Depth::U8}, flat), to, options), draw({to, 4, Depth::U8}, flat)),
            0);
    }
}

TEST(Resize, HiddenColoursDoNotBleed) {
    for (const int lanes : {0, 1}) {
        const Picture picture =
            draw({{40, 8}, 4}, [](int x, int, int c) { return (x < 21 ? c == 0 || c == 3 : c == 1) ? 1.F : 0.F; });
        const Picture small = resized(picture, {9, 3}, {}, lanes);
        EXPECT_NEAR(small.value({4, 1}, 0), 1, 1e-5);
        EXPECT_GT(small.value({4, 1}, 3), 0.5);
        EXPECT_LT(small.value({4, 1}, 3), 0.9);
        for (int x = 0; x < 9; ++x) EXPECT_EQ(small.value({x, 1}, 1), 0);
    }
}

TEST(Resize, LabelsNeverBlendAndRowsStayApart) {
    const Picture labels =
        drawLabels({64, 48}, [](int x, int y) { return (x / 3 + y) % 2 == 0 ? Label::Unpainted : Label::Unknown; });
    const Picture small = resized(labels, {21, 17}, {.filter = Filter::Nearest});
    for (const Label label : small.samples<Label>()) EXPECT_TRUE(label == Label::Unpainted || label == Label::Unknown);

    const Picture ramps = draw({{2, 1}, 1, Depth::F32, 3}, [](int x, int y, int) { return static_cast<float>(x * y); });
    const Picture longer =
        queue().download(resizeRows(queue(), queue().upload(ramps), 5, {Filter::Bilinear, true, false}));
    EXPECT_LT(largestDifference(longer, draw({{5, 1}, 1, Depth::F32, 3},
                                             [](int x, int y, int) { return static_cast<float>(x * y) / 4; })),
              1e-6);
}

TEST(Resize, AFrameGivesWhatItsPictureWould) {
    Random random(9);
    for (int trial = 0; trial < 60; ++trial) {
        const Image picture = queue().upload(randomPicture({{37, 23}, trial % 4 < 2 ? 1 : 3}, random));
        const Rect frame =
            Rect::at({random.whole(-70, 40), random.whole(-50, 25)}, {random.whole(1, 150), random.whole(1, 99)});
        const Size size{trial % 5 == 0 ? frame.width() : random.whole(1, 60), random.whole(1, 60)};
        const bool repeats = trial % 2 == 0;
        EXPECT_LT(largestDifference(queue().download(resizeFrame(queue(), picture, frame, size, repeats)),
                                    queue().download(resize(queue(), reframe(queue(), picture, frame, repeats), size))),
                  1e-5)
            << trial;
    }
}

} // namespace
} // namespace flyaway::test
