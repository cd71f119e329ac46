// What docs/method.md promises of corrective strokes, for every source.
#include <cmath>
#include <cstring>

#include "flyaway/pipeline.hpp"
#include "flyaway/resize.hpp"
#include "selection/stroke_outline.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

constexpr int subjects = 4;

/// The scene's picture again and again in a row, and then enlarged.
Picture row(const Picture& picture, int scale, Filter filter) {
    const Size one = picture.size();
    WritablePicture all(picture.format().with(Size{one.width * subjects, one.height}));
    for (int i = 0; i < subjects; ++i) all.paste(picture, {i * one.width, 0});
    const Size size{all.size().width * scale, one.height * scale};
    return queue().download(resize(queue(), queue().upload(std::move(all)), size, {.filter = filter}));
}

Picture before(const std::array<float, 3>& backdrop) {
    return draw(scene().photo.format(), [&](int x, int y, int c) {
        return std::lerp(backdrop[c], scene().foreground.value({x, y}, c), scene().alpha.value({x, y}));
    });
}

struct Case {
    const char* name;
    const char* source;
    /// At 3 the photo has 3 megapixels, and is halved once.
    int scale = 1;

    /// Whether a stroke of foreground or background spreads over a patch.
    bool spreads() const { return std::string(source) == "strokes" || std::string(source) == "plain-backdrop"; }

    Document document() const {
        const std::string kind = name;
        const Picture photo = kind.starts_with("Screen")  ? before({0.2F, 0.75F, 0.25F})
                              : kind.starts_with("Sweep") ? before({0.5F, 0.55F, 0.6F})
                                                          : scene().photo;
        Document made = Document::of({row(photo, scale, Filter::Bicubic)});
        made.settings.trimap.source = sourceNamed(source);
        made.stored = true;
        if (kind.starts_with("Trimap")) made.labels = row(scene().labels, scale, Filter::Nearest);
        if (kind.starts_with("Mask")) {
            const auto rough = [](int x, int y, int) { return std::round(scene().alpha.value({x, y})); };
            made.mask = row(draw({photo.size(), 1, Depth::U8}, rough), scale, Filter::Nearest);
        }
        if (kind.starts_with("Strokes")) {
            Picture strokes = makeLabels(photo.size());
            paint(strokes, {{130, 100}, 3}, {{200, 195}, 3}, 1);
            paint(strokes, {{30, 30}, 3}, {{40, 220}, 3}, 2);
            made.labels = row(strokes, scale, Filter::Nearest);
        }
        return made;
    }

    /// Across the outline of one of the subjects, on its right. Returns its bounds.
    Rect correct(Document& document, int subject, Label label, Random& random) const {
        const int y = random.whole(110, 180);
        int x = 170;
        while (scene().alpha.value({x, y}) > 0.5F) ++x;
        const auto times = static_cast<float>(scale);
        const Position middle{static_cast<float>((x + subject * scene().alpha.size().width) * scale),
                              static_cast<float>(y * scale)};
        const float radius = (label == Label::Unknown ? 30.F : 4.F) * times;
        const float half = 14 * times;
        paint(document.labels, {{middle.x - half, middle.y}, radius}, {{middle.x + half, middle.y}, radius},
              static_cast<uint8_t>(label));
        return Rect::at({static_cast<int>(middle.x), y * scale}, {1, 1}).grown(static_cast<int>(half + radius));
    }
};

bool identical(const Image& a, const Image& b) {
    return std::memcmp(queue().download(a).pixels().get(), queue().download(b).pixels().get(), a.format.bytes()) == 0;
}

float farthestMove(const Picture& a, const Picture& b, int left) {
    float most = 0;
    for (int y = 0; y < a.size().height; ++y) {
        const float* first = a.row<float>(y).data();
        const float* second = b.row<float>(y).data();
        for (int x = left, end = a.size().width; x < end; ++x) {
            if (first[x] != second[x]) most = std::max(most, std::abs(first[x] - second[x]));
        }
    }
    return most;
}

class Corrections : public testing::TestWithParam<Case> {};

TEST_P(Corrections, StayLocalAndSettleToWhatAFreshExportGives) {
    const Case& test = GetParam();
    Random random(31);
    for (const Quality quality : {Quality::Best, Quality::Fast}) {
        Document document = test.document();
        document.settings.quality = quality;
        const std::string name = test.name;
        const bool hasPrior = quality == Quality::Best && !name.starts_with("Trimap") && name != "Screen";
        const int distance = (hasPrior ? 250 : 350) * (test.scale == 1 ? 1 : 2);
        Pipeline edited(document);
        edited.expectEdits();
        // An earlier correction has to stay as it is, too.
        test.correct(document, subjects - 1, Label::Foreground, random);
        const auto settle = [&](const Document& changed) {
            edited.setDocument(changed);
            edited.cutout(queue());
            return queue().download(edited.matte(queue()));
        };
        Picture matte = settle(document);
        Document undone;
        for (const Label label : {Label::Foreground, Label::Background, Label::Unknown}) {
            undone = document;
            const Rect stroke = test.correct(document, 0, label, random);
            const int patchEnd = document.size().width / subjects;
            const Picture earlier = std::exchange(matte, settle(document));
            EXPECT_GT(farthestMove(earlier, matte, 0), 0.1);
            EXPECT_LE(
                farthestMove(earlier, matte, (isKnown(label) && test.spreads() ? patchEnd : stroke.right) + distance),
                2.0 / 255)
                << static_cast<int>(label) << (quality == Quality::Best ? " Best" : " Fast");
        }
        settle(undone);
        Pipeline fresh(undone);
        EXPECT_TRUE(identical(edited.matte(queue()), fresh.matte(queue())));
        EXPECT_TRUE(identical(edited.cutout(queue()), fresh.cutout(queue())));
    }
}

INSTANTIATE_TEST_SUITE_P(Sources, Corrections,
                         testing::Values(Case{"Trimap", "trimap"}, Case{"Mask", "mask"}, Case{"Strokes", "strokes"},
                                         Case{"Sweep", "plain-backdrop"}, Case{"Screen", "plain-backdrop"},
                                         Case{"TrimapLarge", "trimap", 3}, Case{"MaskLarge", "mask", 3},
                                         Case{"StrokesLarge", "strokes", 3}, Case{"SweepLarge", "plain-backdrop", 3}),
                         [](const auto& each) { return each.param.name; });

/// A hand with a thin finger, and a second hand apart from it, before a wall that has a panel of another colour.
class Hands : public testing::Test {
protected:
    static constexpr Rect palm{60, 140, 160, 300};
    static constexpr Rect finger{120, 80, 132, 140};
    static constexpr Rect panel{132, 60, 230, 140};
    static constexpr Rect second{300, 180, 360, 300};
    static constexpr Rect third{300, 40, 360, 100};

    Hands() {
        Random random(8);
        document = Document::of({draw({{400, 300}, 3, Depth::U8}, [&](int x, int y, int c) {
            constexpr std::array<std::array<float, 3>, 3> colours{
                {{0.8F, 0.55F, 0.4F}, {0.3F, 0.6F, 0.7F}, {0.25F, 0.5F, 0.6F}}};
            const auto on = [&](Rect part) { return part.contains({x, y}); };
            const bool skin = on(palm) || on(finger) || on(second) || on(third);
            return colours[skin ? 0 : on(panel) ? 1 : 2][c] + random.normal(0.01F);
        })});
        paint(document.labels, {{100, 160}, 3}, {{110, 290}, 3}, 1);
        paint(document.labels, {{20, 20}, 3}, {{260, 20}, 3}, 2);
        paint(document.labels, {{260, 20}, 3}, {{260, 280}, 3}, 2);
    }

    float meanIn(Rect part) const {
        const Picture alpha = queue().download(Pipeline(document).matte(queue())).crop(part);
        float sum = 0;
        for (const float value : alpha.samples<float>()) sum += value;
        return sum / static_cast<float>(part.size().area());
    }

    Document document;
};

TEST_F(Hands, AStrokeThatGrazesAFingersEdgeLeavesTheBackgroundClear) {
    paint(document.labels, {{129, 86}, 3}, {{129, 132}, 3}, 1);
    EXPECT_GT(meanIn(finger.grown(-2)), 0.99);
    EXPECT_LT(meanIn(panel.grown(-4)), 0.002);
}

TEST_F(Hands, ADabWinsItsOwnPatchAndAnotherPushesItBack) {
    ASSERT_LT(meanIn(second), 0.01);
    paint(document.labels, {{330, 240}, 5}, {{330, 245}, 5}, 1);
    EXPECT_GT(meanIn(second.grown(-3)), 0.99);
    EXPECT_LT(meanIn(third), 0.01);
    paint(document.labels, {{304, 210}, 5}, {{356, 210}, 5}, 2);
    EXPECT_LT(meanIn({300, 180, 360, 195}), 0.1);
    EXPECT_GT(meanIn({305, 250, 355, 295}), 0.9);
}

TEST(LongStrokes, AreThoseOfAFifthOfThePictureAndTheLongestOfTheirKind) {
    Picture labels = makeLabels({200, 200});
    paint(labels, {{10, 10}, 1}, {{190, 10}, 1}, 2);
    paint(labels, {{10, 50}, 1}, {{55, 50}, 1}, 2);
    paint(labels, {{10, 90}, 1}, {{40, 90}, 1}, 2);
    paint(labels, {{10, 130}, 1}, {{25, 130}, 1}, 1);
    paint(labels, {{10, 170}, 1}, {{14, 170}, 1}, 1);
    const Picture kept = longStrokes(labels);
    for (const int y : {10, 50, 90, 130, 170}) EXPECT_EQ(isKnown(kept.row<Label>(y)[12]), y != 90 && y != 170) << y;
}

} // namespace
} // namespace flyaway::test
