#include <cmath>

#include "editing/painting.hpp"
#include "flyaway/pipeline.hpp"
#include "matting/graph_cut.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

Document documentOf(const Picture& photo, Source source) {
    Document document = Document::of({photo});
    document.settings.trimap.source = source;
    return document;
}

Picture alphaOf(const Document& document) {
    return queue().download(Pipeline(document).alpha(queue()));
}

size_t unknownPixels(const Document& document) {
    return Pipeline(document).trimap(queue()).unknownPixels();
}

TEST(GraphCut, FindsTheCheapestOfAllSplits) {
    Random random(14);
    for (int trial = 0; trial < 50; ++trial) {
        std::vector<float> preference(9);
        std::vector<CutEdge> edges(16);
        for (float& value : preference) value = random.uniform(-2, 2);
        for (CutEdge& edge : edges) edge = {random.whole(0, 8), random.whole(0, 8), random.uniform()};
        const auto costOf = [&](const auto& inside) {
            float cost = 0;
            for (int i = 0; i < 9; ++i) cost += inside(i) ? 0 : preference[i];
            for (const CutEdge& edge : edges) cost += inside(edge.from) != inside(edge.to) ? edge.cost : 0;
            return cost;
        };
        float cheapest = INFINITY;
        for (int split = 0; split < 512; ++split)
            cheapest = std::min(cheapest, costOf([&](int i) { return (split >> i & 1) == 1; }));
        const auto cut = minimumCut(preference, edges);
        EXPECT_NEAR(costOf([&](int i) { return static_cast<bool>(cut[i]); }), cheapest, 1e-4);
    }
}

TEST(GraphCut, AgreesWithDynamicProgrammingOnALongStrip) {
    constexpr int rows = 5;
    constexpr int columns = 150;
    Random random(15);
    // Weak preferences make the flow go far.
    for (const float strength : {2.F, 0.5F, 0.2F}) {
        std::vector<float> preference(static_cast<size_t>(rows) * columns);
        std::vector<float> down(preference.size());
        std::vector<float> back(preference.size());
        std::vector<CutEdge> edges;
        for (int i = 0; i < rows * columns; ++i) {
            preference[i] = random.uniform(-strength, strength);
            if (i % rows < rows - 1) edges.push_back({i, i + 1, down[i] = random.uniform()});
            if (i >= rows) edges.push_back({i, i - rows, back[i] = random.uniform()});
        }
        const auto costOf = [&](int column, unsigned before, unsigned split) {
            double cost = 0;
            for (int row = 0, i = column * rows; row < rows; ++row, ++i) {
                const auto at = [&](unsigned bits) { return static_cast<float>(bits >> row & 1); };
                cost += preference[i] * at(~split) + down[i] * at(split ^ split >> 1) + back[i] * at(split ^ before);
            }
            return cost;
        };
        const auto cut = minimumCut(preference, edges);
        std::vector<double> cheapest(1 << rows);
        double found = 0;
        unsigned last = 0;
        for (int column = 0; column < columns; ++column) {
            std::vector<double> next(cheapest.size(), INFINITY);
            for (unsigned split = 0; split < next.size(); ++split) {
                for (unsigned before = 0; before < next.size(); ++before)
                    next[split] = std::min(next[split], cheapest[before] + costOf(column, before, split));
            }
            cheapest = next;
            unsigned chosen = 0;
            for (int row = 0; row < rows; ++row) chosen |= cut[column * rows + row] ? 1U << row : 0;
            found += costOf(column, last, chosen);
            last = chosen;
        }
        EXPECT_NEAR(found, std::ranges::min(cheapest), 1e-4) << strength;
    }
}

TEST(Strokes, TwoAreEnoughAndPaintAlwaysKeepsItsLabel) {
    Document document = documentOf(scene().photo, sourceNamed("strokes"));
    paint(document.labels, {{140, 110}, 3}, {{190, 175}, 3}, 1);
    EXPECT_THROW(alphaOf(document), MissingLabels);
    paint(document.labels, {{30, 30}, 3}, {{40, 220}, 3}, 2);
    EXPECT_LT(sad(alphaOf(document), scene().alpha),
              3 * sad(alphaOf({.photo = document.photo, .labels = scene().labels, .settings{.trimap{Source::Trimap}}}),
                      scene().alpha));

    const size_t usual = unknownPixels(document);
    document.settings.trimap.bandWidth = 2;
    EXPECT_GT(unknownPixels(document), usual);
    document.settings.trimap = {.leastStrength = 0.99F};
    EXPECT_GT(unknownPixels(document), usual);

    setSample<Label>(document.labels, {300, 5}, Label::Foreground);
    setSample<Label>(document.labels, {200, 140}, Label::Background);
    setSample<Label>(document.labels, {5, 240}, Label::Unknown);
    Pipeline pipeline(document);
    const Picture labels = queue().download(pipeline.trimap(queue()).labels());
    for (size_t i = 0; i < labels.size().area(); ++i) {
        const Label painted = document.labels.samples<Label>()[i];
        ASSERT_TRUE(painted == Label::Unpainted || labels.samples<Label>()[i] == painted);
    }
}

TEST(Mask, GetsItsHairBackAndANarrowBandWhereTheEdgeIsHard) {
    Document furry = documentOf(scene().photo, sourceNamed("mask"));
    furry.mask = draw({furry.size(), 1, Depth::U8}, [](int x, int y, int) {
        return std::round(scene().alpha.value({x / 6 * 6 + 2, std::min(y / 6 * 6 + 2, 249)}));
    });
    EXPECT_LT(sad(alphaOf(furry), scene().alpha), 0.35 * sad(furry.mask, scene().alpha));

    Document hard = furry;
    hard.photo.pixels = draw(scene().photo.format(), [&](int x, int y, int c) {
        return furry.mask.value({x, y}) > 0 ? (c == 0 ? 0.8F : 0.5F) : 0.2F;
    });
    EXPECT_LT(unknownPixels(hard), 0.8 * static_cast<double>(unknownPixels(furry)));
}

} // namespace
} // namespace flyaway::test
