#include <cmath>

#include "flyaway/expression_parser.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

using Reference = std::function<double(double a, double b)>;

Picture calculate(const std::string& text, const Picture& a, const Picture& b) {
    return queue().download(
        evaluate(queue(), parseExpression(text, {"a", "b"}), {{"a", queue().upload(a)}, {"b", queue().upload(b)}}));
}

/// All cases go through one kernel, each on a row of its own, because compiling is what takes the time.
void expectCases(const std::vector<std::pair<std::string, Reference>>& cases) {
    Random random(8);
    const Format format{{50, static_cast<int>(cases.size())}};
    const auto sample = [&](int, int, int) { return static_cast<float>(random.whole(1, 254)) / 255; };
    const Picture a = draw(format, sample);
    const Picture b = draw(format, sample);
    const Picture row = draw(format, [](int, int y, int) { return static_cast<float>(y); });
    Expression all = 0.0;
    for (size_t i = 0; i < cases.size(); ++i) {
        all = call("?:", {call("==", {Expression::input("row"), static_cast<int>(i)}),
                          parseExpression(cases[i].first, {"a", "b"}), all});
    }
    const Picture result = queue().download(
        evaluate(queue(), all, {{"a", queue().upload(a)}, {"b", queue().upload(b)}, {"row", queue().upload(row)}}));
    for (int y = 0; y < format.size.height; ++y) {
        for (int x = 0; x < format.size.width; ++x) {
            const double expected = cases[y].second(a.value({x, y}), b.value({x, y}));
            ASSERT_NEAR(result.value({x, y}), expected, 1e-5 * std::max(std::abs(expected), 1.0)) << cases[y].first;
        }
    }
}

#define CASE(text, code) {text, []([[maybe_unused]] double a, [[maybe_unused]] double b) -> double { return code; }}
#define AS_IN_C(code) CASE(#code, code)

TEST(Expression, RealFunctionsMatchTheStandardLibrary) {
    expectCases(
        {AS_IN_C(-a + b * 2 - a / b), AS_IN_C(a < b ? a : 2 * b),
         AS_IN_C((a <= b) + (a >= b) * 2 + (a == a) * 4 + (a != b) * 8), AS_IN_C((a > 0.5 && b > 0.5) || !(a > 0.11)),
         AS_IN_C(sqrt(a) + pow(a, b) + pow(-a, 3)), AS_IN_C(exp(a) + exp2(b) + exp10(a)),
         AS_IN_C(log(a) + log2(b) + log10(a)), AS_IN_C(sin(a) + cos(b) + tan(a)), AS_IN_C(asin(a) + acos(b) + atan(a)),
         AS_IN_C(sinh(a) + cosh(b) + tanh(a)), AS_IN_C(asinh(a) + acosh(1 + b) + atanh(a / 2)),
         AS_IN_C(atan2(a, -b) + hypot(a, b)),
         CASE("magnitude(a, b) + sqr(a) + absdiff(a, b) + abs(-a)", std::hypot(a, b) + a * a + std::abs(a - b) + a),
         CASE("min(a, b) + 2 * max(a, b) + clamp(a, .2, .6) + mix(a, b, .25)",
              std::min(a, b) + 2 * std::max(a, b) + std::clamp(a, .2, .6) + a + (b - a) / 4),
         CASE("-a % 0.25", -a - std::floor(-a * 4) / 4), CASE("1 / 2 + 2e-1", 0.7),
         CASE("threshold(a, .5) + threshold_inv(a, .5, 3) + threshold(b, .5, 7)", (a > .5 ? 1 : 3) + (b > .5 ? 7 : 0)),
         CASE("threshold_trunc(a, .5) + threshold_tozero(b, .5) - threshold_tozero_inv(b, .5)",
              std::min(a, .5) + (b > .5 ? b : -b))});
}

TEST(Expression, IntegersAreExactAndEveryOddCaseHasItsResult) {
    expectCases(
        {CASE("u8(a * 255) & 0xf0 | u8(b * 255) >> 4", (std::lround(a * 255) & 0xf0) | std::lround(b * 255) >> 4),
         CASE("(~u8(a * 255) ^ 5) << 2", (~std::lround(a * 255) ^ 5) * 4),
         CASE("u8(a * 1e6) + i8(-a * 1e6) + u8(-a)", 127), CASE("u16(1e9) + i16(1e9) + i16(-1e9)", 65534),
         CASE("u32(1e30) - i32(1e30) * 2", 1), CASE("i32(16777217) - 16777216", 1), CASE("u8(2.5) + u8(3.5) * 10", 42),
         CASE("-7 % 3 + 7 % 0", 2), CASE("1 << 99 >> 99", -1), CASE("(a - a) / 0", 0), CASE("sqrt(-a)", 0),
         CASE("min(a / 0, 3)", 3), CASE("max(sqrt(-a), b) + max(b, sqrt(-a))", 2 * b), CASE("u8(log(-a))", 0),
         CASE("pow(a - a, 0) + pow(a - a, 2)", 1)});
}

TEST(Expression, GreyBroadcastsOverColourAndAlphaIsCarried) {
    Random random(9);
    const Picture colour = randomPicture({{19, 3}, 4, Depth::U8}, random);
    const Picture grey = randomPicture({{19, 3}, 1, Depth::U16}, random);
    const Picture product = calculate("a * b", colour, grey);
    EXPECT_EQ(product.format(), colour.format().with(Depth::U16));
    EXPECT_LT(largestDifference(product, draw(product.format(),
                                              [&](int x, int y, int c) {
                                                  return colour.value({x, y}, c) * (c < 3 ? grey.value({x, y}) : 1);
                                              })),
              2e-5);
    EXPECT_EQ(
        largestDifference(calculate("a.a", colour, grey),
                          draw({{19, 3}, 1, Depth::U8}, [&](int x, int y, int) { return colour.value({x, y}, 3); })),
        0);
}

TEST(ExpressionParser, ATypoGetsItsPositionAndWhatWasExpected) {
    const auto mistake = [](const std::string& text) { return errorOf([&] { parseExpression(text, {"a"}); }); };
    EXPECT_TRUE(says(mistake("a + * 2"), {"position 5", "expected a number"}));
    EXPECT_TRUE(says(mistake("max(a, 1"), {"position 9", "\")\""}));
    EXPECT_TRUE(says(mistake("1 + sqr(a, 2)"), {"position 5", "1 argument"}));
    EXPECT_TRUE(says(mistake("a + c"), {"position 5", "(a)", "\"c\""}));
    EXPECT_TRUE(says(mistake("a & 1"), {"position 3", "integers"}));
    EXPECT_TRUE(says(mistake("a); } kernel void x() {"), {"position 2"}));
    EXPECT_TRUE(says(mistake(std::string(900, '(')), {"nesting"}));
    EXPECT_TRUE(says(mistake(std::string(900, '-') + "a"), {"nesting"}));
    EXPECT_TRUE(says(mistake(std::string(2001, ' ')), {"2000 characters"}));
}

TEST(ExpressionParser, RandomTextParsesOrFailsWithinItself) {
    const std::vector<std::string> pieces{"a", "a", "1",    "0.5", "0x", "1e", ".",    "(",   ")",
                                          ")", "+", "-",    "*",   "%",  "<<", "&&",   "?",   ":",
                                          ",", "~", "max(", "u8(", " ",  "\"", "\xff", {'\0'}};
    Random random(10);
    int parsed = 0;
    for (int trial = 0; trial < 100'000; ++trial) {
        std::string text;
        for (int i = random.whole(0, 9); i > 0; --i) text += pieces[random.bits() % pieces.size()];
        try {
            parsed += parseExpression(text, {"a"}).node().size > 0 ? 1 : 0;
        } catch (const ExpressionError& mistake) {
            ASSERT_LE(mistake.position(), text.size() + 1) << text;
        }
    }
    EXPECT_GT(parsed, 1000);
}

} // namespace
} // namespace flyaway::test
