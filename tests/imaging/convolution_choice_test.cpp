#include "imaging/convolution_choice.hpp"

#include "support/support.hpp"

namespace flyaway::test {
namespace {

TEST(ConvolutionChoice, IsWhereTheLinesCross) {
    EXPECT_EQ(breakEvenTaps({.oneTap = 2, .manyTaps = 4, .taps = 201, .fourier = 7}), 501);
    // Noise may hide what the taps cost.
    EXPECT_GT(breakEvenTaps({.oneTap = 2, .manyTaps = 2, .taps = 201, .fourier = 70}), 10'000);
    EXPECT_LT(breakEvenTaps({.oneTap = 2, .manyTaps = 4, .taps = 201, .fourier = 1}), 201);
}

TEST(ConvolutionChoice, IsTimedOnceAndThenKept) {
    if (!queue().device().info().tuning.measuresSlices) GTEST_SKIP() << "This tuning has fixed prices.";
    const Folder cache;
    const auto choice = [&](float radius) {
        const Device device({.cacheFolder = cache.path()});
        Queue own(device);
        return fasterMethod(own, Weights::disc(radius));
    };
    EXPECT_EQ(choice(2), ConvolutionMethod::Direct);
    EXPECT_EQ(choice(300), ConvolutionMethod::Fourier);
    EXPECT_TRUE(cache.files().empty());

    choice(20);
    const auto files = cache.files();
    const auto finding = std::ranges::find_if(files, [](const auto& name) { return name.starts_with("direct-taps"); });
    ASSERT_NE(finding, files.end());
    cache.write(*finding, "1680");
    EXPECT_EQ(choice(20), ConvolutionMethod::Fourier);
    cache.write(*finding, "1681");
    EXPECT_EQ(choice(20), ConvolutionMethod::Direct);
}

} // namespace
} // namespace flyaway::test
