#include <numbers>

#include "flyaway/fft.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

using fft::Complex;

template <class Value>
std::vector<Value> randomValues(size_t count, Random& random) {
    std::vector<Value> values(count);
    for (float& part : std::span(reinterpret_cast<float*>(values.data()), count * sizeof(Value) / sizeof(float)))
        part = random.uniform(-1, 1);
    return values;
}

/// The definition, in double precision, for the first `columns` of each row.
template <class Value>
std::vector<Complex> directTransform(const std::vector<Value>& planes, Size size, int columns) {
    std::vector<Complex> spectra;
    for (size_t first = 0; first < planes.size(); first += size.area()) {
        for (int bin = 0; bin < size.height * columns; ++bin) {
            std::complex<double> sum;
            for (int i = 0; i < size.width * size.height; ++i) {
                const int downTurns = bin / columns * (i / size.width);
                const double turns = static_cast<double>(bin % columns * (i % size.width)) / size.width +
                                     static_cast<double>(downTurns) / size.height;
                sum += std::complex<double>(planes[first + i]) * std::polar(1.0, -2 * std::numbers::pi * turns);
            }
            spectra.emplace_back(sum);
        }
    }
    return spectra;
}

template <class Value>
double apart(const std::vector<Value>& a, const std::vector<Value>& b) {
    double largest = a.size() == b.size() ? 0 : 1e9;
    for (size_t i = 0; i < std::min(a.size(), b.size()); ++i)
        largest = std::max<double>(std::abs(a[i] - b[i]), largest);
    return largest;
}

TEST(Fft, MatchesTheDefinitionAndInvertsAtAnySize) {
    Random random(4);
    Progress progress;
    for (const Size size : {Size{1, 1}, {2, 1}, {1, 7}, {13, 11}, {16, 12}, {97, 3}}) {
        const auto real = randomValues<float>(3 * size.area(), random);
        const auto complex = randomValues<Complex>(3 * size.area(), random);
        const int half = size.width / 2 + 1;
        const auto rows = fft::realToComplex(progress, real, size.width);
        EXPECT_LT(apart(rows, directTransform(real, {size.width, 1}, half)), 2e-5);
        EXPECT_LT(apart(fft::complexToReal(progress, rows, size.width), real), 2e-6);
        const auto planes = fft::realToComplex(progress, real, size);
        EXPECT_LT(apart(planes, directTransform(real, size, half)), 2e-5);
        EXPECT_LT(apart(fft::complexToReal(progress, planes, size), real), 2e-6);
        const auto spectra = fft::forward(progress, complex, size);
        EXPECT_LT(apart(spectra, directTransform(complex, size, size.width)), 2e-5);
        EXPECT_LT(apart(fft::inverse(progress, spectra, size), complex), 2e-6);
    }
    const auto many = randomValues<float>(size_t{601} * 499, random);
    EXPECT_LT(
        apart(fft::complexToReal(progress, fft::realToComplex(progress, many, Size{601, 499}), Size{601, 499}), many),
        5e-6);
    EXPECT_TRUE(says(errorOf([&] { fft::realToComplex(progress, many, 100); }), {"whole number"}));
}

TEST(Fft, CorrelatesAsConv2dDoes) {
    Random random(5);
    Progress progress;
    for (const Size padding : {Size{0, 0}, {2, 1}, {5, 5}}) {
        const fft::Tensor input{2, 3, {11, 9}, randomValues<float>(size_t{2} * 3 * 99, random)};
        const fft::Tensor filters{4, 3, {4, 3}, randomValues<float>(size_t{4} * 3 * 12, random)};
        const fft::Tensor result = fft::correlate(progress, input, filters, padding);
        ASSERT_EQ(result.size, (Size{8 + 2 * padding.width, 7 + 2 * padding.height}));
        std::vector<float> expected;
        for (int pair = 0; pair < 8; ++pair) {
            for (int i = 0; i < result.size.width * result.size.height; ++i) {
                float& sum = expected.emplace_back();
                for (int tap = 0; tap < 36; ++tap) {
                    const Point at{i % result.size.width + tap % 4 - padding.width,
                                   i / result.size.width + tap / 4 % 3 - padding.height};
                    if (Rect::of(input.size).contains(at))
                        sum += input.values[(pair / 4 * 3 + tap / 12) * 99 + at.y * 11 + at.x] *
                               filters.values[pair % 4 * 36 + tap];
                }
            }
        }
        EXPECT_LT(apart(result.values, expected), 1e-5);
    }
}

} // namespace
} // namespace flyaway::test
