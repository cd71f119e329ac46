#include <cmath>

#include "editing/previewer.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

class JudgingViews : public testing::Test {
protected:
    JudgingViews() {
        Previewer().update(queue(), document, view, [&](const auto& preview, bool settled) {
            if (settled) sources.settled = preview;
        });
        sources.painted = queue().upload(document.labels);
    }

    /// The largest difference of the frame from a colour for each place, in 255ths.
    float errorFrom(const std::function<float(Point, int)>& expected) const {
        const Picture drawn = drawView(queue(), sources, view);
        float largest = 0;
        for (int y = 0; y < view.size.height; ++y) {
            for (int x = 0; x < view.size.width; ++x) {
                for (int c = 0; c < 3; ++c)
                    largest = std::max(largest,
                                       std::abs(drawn.value({x, view.size.height - 1 - y}, c) - expected({x, y}, c)));
            }
        }
        return 255 * largest;
    }

    const Picture& photo = scene().photo;
    Document document{.photo = {photo}, .labels = scene().labels, .settings = {.trimap{sourceNamed("trimap")}}};
    Picture cutout = queue().download(Pipeline(document).cutout(queue()));
    View view{photo.size()};
    FrameSources sources;
};

TEST_F(JudgingViews, TheTintCoversEachPixelAsFarAsItIsBackground) {
    view.mode = ViewMode::Tint;
    for (const float veil : {0.F, 0.6F, 1.F}) {
        view.veil = veil;
        EXPECT_LE(errorFrom([&](Point at, int c) {
                      return std::lerp(photo.value(at, c), c == 0 ? 1.F : 0.F, veil * (1 - cutout.value(at, 3)));
                  }),
                  0.51F)
            << veil;
    }
}

TEST_F(JudgingViews, TheOnionSkinFadesFromThePhotoToTheCutOut) {
    view.mode = ViewMode::Onion;
    for (const auto& [background, veil] :
         {std::pair{ViewBackground::White, 0.F}, {ViewBackground::White, 0.6F}, {ViewBackground::Black, 1.F}}) {
        view.background = background;
        view.veil = veil;
        const float ground = background == ViewBackground::White ? 1 : 0;
        EXPECT_LE(errorFrom([&](Point at, int c) {
                      return std::lerp(photo.value(at, c), std::lerp(ground, cutout.value(at, c), cutout.value(at, 3)),
                                       view.veil);
                  }),
                  0.51F)
            << veil;
    }
}

} // namespace
} // namespace flyaway::test
