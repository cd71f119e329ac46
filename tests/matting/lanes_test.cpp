#include "flyaway/best_matte.hpp"
#include "flyaway/fast_matte.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

TEST(Lanes, OfEveryWidthGiveTheSamePixels) {
    for (const auto solve : {&fastMatte, &bestMatte}) {
        for (const int levels : {0, 1}) {
            const auto resultsOn = [&](Queue& own) {
                const Image photo = own.upload(scene().photo);
                return own.download(solve(own, photo, {own, own.upload(scene().labels)}, {levels}));
            };
            const Picture usual = resultsOn(queue());
            for (const int lanes : {1, 8, 16})
                EXPECT_LT(largestDifference(resultsOn(queue(lanes)), usual), 1.0 / 255) << lanes << " " << levels;
        }
    }
}

} // namespace
} // namespace flyaway::test
