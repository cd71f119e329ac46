#include <cmath>
#include <cstring>

#include "flyaway/fast_matte.hpp"
#include "flyaway/resize.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

/// A known disc in a ring of unknown pixels.
Picture ring(Size size, float band) {
    WritablePicture labels = makeLabels(size);
    const float radius = static_cast<float>(size.height) / 4;
    for (int y = 0; y < size.height; ++y) {
        const auto row = labels.row<Label>(y);
        const auto fill = [&, down = static_cast<float>(y) - 2 * radius](float within, Label label) {
            const auto half = static_cast<int>(std::sqrt(std::max(within * within - down * down, 0.F)));
            std::ranges::fill(row.subspan(size.width / 2 - half, 2 * half), label);
        };
        std::ranges::fill(row, Label::Background);
        fill(radius + band, Label::Unknown);
        fill(radius, Label::Foreground);
    }
    return labels;
}

TEST(Levels, AreChosenByThePhotosSizeWhateverTheBandsWidth) {
    struct Case {
        Size size;
        float band;
        int levels;
    };
    for (const auto [size, band, levels] : {Case{{1800, 1350}, 60, 0},
                                            {{1880, 1410}, 60, 1},
                                            {{1880, 1410}, 12, 1},
                                            {{3760, 2820}, 60, 2},
                                            {{3760, 2820}, 26, 2}}) {
        const Image photo = resize(queue(), queue().upload(scene().photo), size);
        const Trimap trimap(queue(), queue().upload(ring(size, band)));
        const Picture chosen = queue().download(fastMatte(queue(), photo, trimap));
        for (int given = std::max(levels - 1, 0); given <= levels + 1; ++given) {
            const Picture matte = queue().download(fastMatte(queue(), photo, trimap, {given}));
            EXPECT_EQ(std::memcmp(matte.pixels().get(), chosen.pixels().get(), matte.format().bytes()) == 0,
                      given == levels)
                << size.width << " wide, a band of " << band << ", " << given << " levels";
        }
    }
}

} // namespace
} // namespace flyaway::test
