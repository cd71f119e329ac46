#include <cmath>
#include <cstring>
#include <utility>

#include "flyaway/best_matte.hpp"
#include "flyaway/fast_matte.hpp"
#include "imaging/changes.hpp"
#include "matting/cutout_memory.hpp"
#include "matting/matte_memory.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

bool identical(const Image& a, const Image& b) {
    return a.format == b.format &&
           std::memcmp(queue().download(a).pixels().get(), queue().download(b).pixels().get(), a.format.bytes()) == 0;
}

/// Copies are no revisions, and are searched whole.
bool isNotedRightly(const Image& before, const Image& after) {
    return !before || changedTiles(queue(), before, after).count() ==
                          changedTiles(queue(), copyOf(queue(), before), copyOf(queue(), after)).count();
}

/// A row of furry subjects, long enough for a stroke to leave most of it alone.
Picture repeated(const Picture& picture, int times) {
    WritablePicture row(picture.format().with(Size{picture.size().width * times, picture.size().height}));
    for (int i = 0; i < times; ++i) row.paste(picture, {i * picture.size().width, 0});
    return row;
}

void paintSomewhere(Picture& labels, Random& random) {
    const auto [width, height] = labels.size();
    const auto label = static_cast<uint8_t>(random.whole(1, 3));
    const Dab from{{random.uniform(0, static_cast<float>(width)), random.uniform(0, static_cast<float>(height))},
                   random.uniform(1, label == 3 ? 70 : 15)};
    paint(labels, from,
          {{from.centre.x + random.uniform(-50, 50), from.centre.y + random.uniform(-50, 50)}, from.radius}, label);
}

class Remembered : public testing::TestWithParam<std::tuple<bool, int>> {
protected:
    Image solve(const Picture& labels, MatteMemory* memory, const Prior& prior = {}, int mostTiles = 1600) const {
        const auto [best, levels] = GetParam();
        return (best ? bestMatte : fastMatte)(queue(), photo, {queue(), queue().upload(labels)},
                                              {levels, mostTiles, false, prior, memory});
    }

    Image photo = copyOf(queue(), queue().upload(repeated(scene().photo, 5)));
};

TEST_P(Remembered, MatteIsAFreshOneToTheBitThroughStrokesAndUndo) {
    Random random(21);
    MatteMemory memory;
    std::vector<Picture> history{repeated(scene().labels, 5)};
    Picture mask = draw({{450, 70}, 1, Depth::U8}, [](int, int y, int) { return y > 25 ? 1.F : 0.F; });
    Picture painted = makeLabels(photo.size());
    Image last;
    for (int step = 0; step < 9; ++step) {
        if (step % 4 == 3) {
            history.pop_back();
        } else if (step == 5) {
            paint(mask, {{200, 20}, 9}, {{210, 30}, 9}, 128);
        } else if (step == 6) {
            paint(painted, {{150, 60}, 40}, {{200, 60}, 40}, 3);
        } else {
            history.push_back(history.back());
            paintSomewhere(history.back(), random);
        }
        const Prior prior =
            step < 4 ? Prior() : Prior(queue(), photo.size(), queue().upload(mask), queue().upload(painted));
        // Other bands too, which must not matter.
        const Image matte = solve(history.back(), &memory, prior);
        ASSERT_TRUE(identical(matte, solve(history.back(), nullptr, prior, 700))) << step;
        ASSERT_TRUE(isNotedRightly(std::exchange(last, matte), matte)) << step;
    }
}

TEST_P(Remembered, MatteIsNotSolvedAgainFarFromAStroke) {
    MatteMemory memory;
    Picture labels = repeated(scene().labels, 5);
    const Picture before = queue().download(solve(labels, &memory));
    // Behind the memory's back, which shows what is looked at again.
    queue().writeRows(draw(photo.format, [](int, int, int) { return 0.5F; }), 0, photo.size().height, photo);
    paint(labels, {{150, 60}, 20}, {{200, 60}, 20}, 3);
    const Picture after = queue().download(solve(labels, &memory));
    const Rect near = Rect::of(scene().photo.size());
    const Rect far{photo.size().width - near.right, 0, photo.size().width, near.bottom};
    EXPECT_GT(largestDifference(after.crop(near), before.crop(near)), 0.2);
    EXPECT_EQ(largestDifference(after.crop(far), before.crop(far)), 0);
}

INSTANTIATE_TEST_SUITE_P(QualityAndLevels, Remembered, testing::Combine(testing::Bool(), testing::Values(0, 1, 2)));

TEST(RememberedCutout, IsAFreshOneToTheBit) {
    Random random(22);
    const Image photo = queue().upload(repeated(scene().photo, 3));
    const Picture truth = repeated(scene().alpha, 3);
    CutoutMemory memory;
    for (int step = 0; step < 20; ++step) {
        const ForegroundOptions options{step < 12 ? Depth::U8 : Depth::F32,
                                        step < 12 ? Blending::Encoded : Blending::Linear, step < 17};
        const Rect patch = Rect::at({random.whole(0, truth.size().width), random.whole(-30, truth.size().height - 1)},
                                    {random.whole(1, 90), random.whole(31, 90)})
                               .clipped(Rect::of(truth.size()));
        const float value = std::array{0.F, 0.3F, 1.F}[step % 3];
        Picture alpha = truth;
        edit(alpha, [&](WritablePicture& copy) {
            for (int y = patch.top; y < patch.bottom; ++y)
                std::ranges::fill(copy.row<float>(y).subspan(patch.left, patch.width()), value);
        });
        const Image last = memory.options == options ? memory.cutout : Image();
        const Image cutout = cutOutAgain(queue(), photo, queue().upload(alpha), options, memory);
        ASSERT_TRUE(identical(cutout, cutOut(queue(), photo, queue().upload(alpha), options))) << step;
        ASSERT_TRUE(isNotedRightly(last, cutout)) << step;
    }
}

TEST(Changes, AreFoundToTheTileAndHalvedAsAWholePictureIs) {
    Random random(23);
    for (int trial = 0; trial < 24; ++trial) {
        const Format format{{random.whole(1, 90), random.whole(1, 60)}, trial % 4 + 1, Depth::U8};
        const Picture before = randomPicture(format, random);
        const Point pixel{random.whole(0, format.size.width - 1), random.whole(0, format.size.height - 1)};
        Picture after = before;
        edit(after, [&](WritablePicture& copy) {
            copy.row<uint8_t>(pixel.y)[pixel.x * format.channels + random.whole(0, format.channels - 1)] ^= 128U;
        });
        EXPECT_EQ(changedTiles(queue(), queue().upload(before), queue().upload(after)).bounds(),
                  Rect::at({pixel.x / tileSide, pixel.y / tileSide}, {1, 1}));
        Rect changed = Rect::at(pixel, {1, 1});
        EXPECT_TRUE(identical(halveAgain(queue(), queue().upload(after),
                                         halve(queue(), queue().upload(before), Filter::Bilinear), changed),
                              halve(queue(), queue().upload(after), Filter::Bilinear)));
    }
}

} // namespace
} // namespace flyaway::test
