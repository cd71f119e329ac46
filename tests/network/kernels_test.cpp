// The transformer's layers against their definitions, at sizes that fill no block and are small enough for oclgrind.
#include <cmath>

#include "network/attention.hpp"
#include "network/linear.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

Picture randomRows(int rows, int channels, Random& random) {
    return randomPicture({{channels, rows}}, random);
}

TEST(Kernels, MultiplyAnyNumberOfTokens) {
    Random random(1);
    const LinearWeights layer{randomRows(48, 32, random), randomRows(1, 48, random)};
    const Picture source = randomRows(13, 64, random);
    const Picture added = randomRows(13, 48, random);
    const Picture expected = draw(added.format(), [&](int output, int token, int) {
        double total = layer.biases.value({output, 0}) + added.value({output, token});
        for (int input = 0; input < 32; ++input)
            total += layer.weights.value({input, output}) * source.value({32 + input, token});
        return static_cast<float>(total);
    });
    const Tokens found = Linear(queue(), layer)(queue(), Tokens::of(queue(), {13, 1}, source).share(1, 2),
                                                {.added = Tokens::of(queue(), {13, 1}, added)});
    EXPECT_LT(largestDifference(found.download(queue()), expected), 1e-5);
}

TEST(Kernels, ApplyTheExactGelu) {
    const Picture source = draw({{16, 9}}, [](int c, int token, int) { return (token * 16 + c - 72) / 5.F; });
    const LinearWeights identity{draw({{16, 16}}, [](int x, int y, int) { return x == y ? 1.F : 0.F; }),
                                 draw({{16, 1}}, [](int, int, int) { return 0.F; })};
    const Tokens found =
        Linear(queue(), identity)(queue(), Tokens::of(queue(), {9, 1}, source), {.activation = Activation::Gelu});
    const Picture expected = draw(source.format(), [&](int c, int token, int) {
        const double x = source.value({c, token});
        return static_cast<float>(x * std::erfc(-x / std::sqrt(2.0)) / 2);
    });
    EXPECT_LT(largestDifference(found.download(queue()), expected), 2e-6);
}

TEST(Kernels, AttendWithinWindowsThatOverhang) {
    constexpr Size grid{10, 4};
    constexpr int window = 8; // More keys than a tile has.
    constexpr int depth = 8;
    Random random(2);
    const Picture all = randomRows(41, 48, random);
    const Tokens stored = Tokens::of(queue(), {41, 1}, all);
    const Tokens tokens = stored.range(0, grid);
    const Tokens padding = stored.range(40, {1, 1});
    const Tokens pooled = maxPooled(queue(), tokens.share(0, 3));
    const Picture queries = pooled.download(queue());
    const Picture expected = draw(queries.format(), [&](int c, int query, int) {
        double mixed = 0;
        double total = 0;
        for (int i = 0; i < window * window; ++i) {
            const Point at{query % 5 / 4 * window + i % window, i / window};
            const int key = Rect::of(grid).contains(at) ? at.y * grid.width + at.x : 40;
            double score = 0;
            for (int k = c / depth * depth; k < (c / depth + 1) * depth; ++k)
                score += queries.value({k, query}) * all.value({16 + k, key}) / std::sqrt(depth);
            mixed += std::exp(score) * all.value({32 + c, key});
            total += std::exp(score);
        }
        return static_cast<float>(mixed / total);
    });
    const Tokens found = attend(
        queue(), {pooled, tokens.share(1, 3), tokens.share(2, 3), 2, window, padding.share(1, 3), padding.share(2, 3)});
    EXPECT_LT(largestDifference(found.download(queue()), expected), 2e-6);
}

} // namespace
} // namespace flyaway::test
