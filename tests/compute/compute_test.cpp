#include <cmath>
#include <latch>

#include "flyaway/convert.hpp"
#include "flyaway/convolution.hpp"
#include "flyaway/workers.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

/// Quick to compile.
const Kernel fill{"labels.clh", "fill", 1,
                  "kernel void fill(global float* to, float value) { if (get_global_id(0) == 0) *to = value; }"};

TEST(Device, IsChosenByNumberOrNameAndListsTheChoices) {
    const std::string name = listDevices().front().name;
    EXPECT_EQ(Device({"0"}).info().name, name);
    EXPECT_EQ(Device({name.substr(1, 6)}).info().name, name);
    EXPECT_TRUE(says(errorOf([] { const Device device({"abacus"}); }), {"abacus", name}));
}

TEST(ProgramCache, IsReusedAndSurvivesDamage) {
    const Folder cache;
    const auto roundTrip = [&] {
        const Device device({.cacheFolder = cache.path()});
        Queue fresh(device);
        const Image image{fresh.zeros(4), {{1, 1}}};
        fresh.launch(fill, {image.size()}, image.buffer, 0.5F);
        return fresh.download(image).value({});
    };
    EXPECT_EQ(roundTrip(), 0.5F);
    ASSERT_EQ(cache.files().size(), 1);
    const fs::path entry = cache / cache.files().front();
    const auto written = fs::last_write_time(entry);
    EXPECT_EQ(roundTrip(), 0.5F);
    EXPECT_EQ(fs::last_write_time(entry), written);

    std::string damaged = contentOf(entry);
    std::fill_n(damaged.begin() + 200, 2000, 'x');
    for (const std::string& bytes : {damaged, damaged.substr(0, 300), std::string()}) {
        cache.write(entry, bytes);
        EXPECT_EQ(roundTrip(), 0.5F);
        EXPECT_NE(contentOf(entry), bytes);
    }
}

TEST(ProgramCache, MendsWhatPoclKeepsOfIt) {
    const Folder folder;
    Random random(3);
    folder.save("in.png", randomPicture({{37, 5}, 1, Depth::U8}, random));
    const std::string start = R"(
        unset POCL_CACHE_DIR; export XDG_CACHE_HOME=$PWD/cache
        calc() { flyaway-cli calc '1 - a' a=in.png -o "$1.png" --force --device Portable; }
        together() { seq 6 | while read -r i; do (calc "$i" && cmp "$i.png" good.png || echo failed) & done; wait; }
        cut() { find cache/flyaway/pocl -name "$1" | grep . | xargs truncate -s "$2"; }
        set -e;)";
    ASSERT_EQ(run(folder, start + "calc good").status, 0);
    for (const std::string damage :
         {"cut '*.so' 0", "cut '*.so' 4096", "cut program.bc 1000", "cut '*.so' 0; cut '*.so' 13000"}) {
        const Finished finished = run(folder, start + damage + "; together");
        EXPECT_EQ(finished.out + finished.err, "") << damage;
    }
    // Without our entry there is nothing to mend from, and the damage must not get into the new one.
    const Finished rebuilt =
        run(folder, start + "cut '*.so' 0; cut program.bc 1000; rm -r cache/flyaway/programs; calc one; together");
    EXPECT_EQ(rebuilt.out + rebuilt.err, "");
    EXPECT_EQ(rebuilt.status, 0);
}

TEST(Queue, RefusesALaunchWithTooFewOrTooManyArguments) {
    const Image image{queue().zeros(4), {{1, 1}}};
    queue().launch(fill, {image.size()}, image.buffer, 0.5F);
    EXPECT_TRUE(says(errorOf([&] { queue().launch(fill, {image.size()}, image.buffer); }), {"takes 2", "given 1"}));
    EXPECT_TRUE(says(errorOf([&] { queue().launch(fill, {image.size()}, image.buffer, 1.F, 1.F); }), {"given 3"}));
    EXPECT_EQ(queue().download(image).value({}), 0.5F);
}

TEST(Queue, SaysWhyAKernelOrABufferFailsAndGoesOn) {
    EXPECT_TRUE(
        says(errorOf([] { queue().preload({"band.cl", "band_store", 1, "not C"}); }), {"could not compile band.cl"}));
    EXPECT_TRUE(says(errorOf([] { queue().buffer(queue().device().info().largestBufferBytes + 1); }), {"MB"}));
    EXPECT_EQ(queue().download({queue().zeros(4), {{1, 1}}}).value({}), 0);
}

TEST(Workers, RunInOrderAndSkipWhatWasCancelled) {
    Workers workers(queue().device(), 1);
    std::latch started(1);
    std::latch release(1);
    std::string order;
    workers.submit([&](Queue&) {
        started.count_down();
        release.wait();
    });
    started.wait();
    workers.submit([&](Queue&) { order += 'a'; });
    const Job dropped = workers.submit([&](Queue&) { order += 'x'; });
    workers.submit([&](Queue&) { order += 'b'; });
    const Job last = workers.submit([&](Queue&) { order += 'c'; });
    dropped.cancel();
    release.count_down();
    last.done.get();
    EXPECT_EQ(order, "abc");
    EXPECT_THROW(dropped.done.get(), Cancelled);
}

TEST(Workers, ReportRisingProgressAndStopInMidWork) {
    Workers workers(queue().device(), 1);
    const auto blur = [](Queue& own) {
        // A processor takes each in several strips, and a GPU in one.
        for (int turn = 0; turn < 4; ++turn) {
            const Progress::Step step(own.progress(), 0.25F);
            convolve(own, {own.zeros(4 << 22), {{2048, 2048}}}, Weights::gaussian(2), Border::Clamp);
        }
    };
    std::vector<float> fractions;
    workers.submit(blur, [&](float fraction) { fractions.push_back(fraction); }).done.get();
    ASSERT_GT(fractions.size(), 2);
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
    EXPECT_NEAR(fractions.back(), 1, 1e-4);

    std::promise<Job> handle;
    const auto own = handle.get_future().share();
    handle.set_value(workers.submit(blur, [own](float) { own.get().cancel(); }));
    EXPECT_THROW(own.get().done.get(), Cancelled);
}

TEST(Workers, MayRunOneKernelAtOnceOnGridsOfAnySize) {
    Workers workers(queue().device(), 4);
    std::vector<Job> jobs;
    jobs.reserve(600);
    for (int i = 0; i < 600; ++i) {
        jobs.push_back(workers.submit([i](Queue& own) {
            const Format format{{40, i % 2 == 0 ? 3 : 500 + 20 * i}, 1, Depth::U8};
            const Image wide = convert(own, {own.zeros(format.bytes()), format}, 2, Depth::U16);
            EXPECT_EQ(own.download(wide).value({39, 2}, 1), 1);
        }));
    }
    for (const Job& job : jobs) job.done.get();
}

TEST(Convert, KeepsEveryLayoutAtEveryLaneWidth) {
    Random random(2);
    for (const int lanes : {1, 4, 8, 16}) {
        for (const Depth depth : {Depth::U8, Depth::U16, Depth::F32}) {
            for (int channels = 1; channels <= 4; ++channels) {
                Queue& own = queue(lanes);
                const Picture picture = randomPicture({{random.whole(1, 50), 3}, channels, depth}, random);
                const Image wide = convert(own, own.upload(picture), 4, Depth::F32);
                EXPECT_EQ(
                    own.download(wide).value({0, 2}, 3),
                    channels % 2 == 0 ? own.download(alphaOf(own, own.upload(picture), Depth::F32)).value({0, 2}) : 1);
                EXPECT_EQ(largestDifference(own.download(convert(own, wide, channels, depth)), picture), 0)
                    << lanes << " " << channels;
            }
        }
        for (const int channels : {3, 4}) {
            const Picture bytes = randomPicture({{37, 3}, channels, Depth::U8}, random);
            const Image floats = convert(queue(lanes), queue(lanes).upload(bytes), channels, Depth::F32);
            EXPECT_LT(largestDifference(queue(lanes).download(floats), bytes), 1e-6) << lanes;
            EXPECT_EQ(
                largestDifference(queue(lanes).download(convert(queue(lanes), floats, channels, Depth::U8)), bytes), 0);
        }
    }
}

TEST(Convert, FollowsTheSrgbCurveFromBlackToFarAboveWhite) {
    WritablePicture ramp(Format{{4000, 1}});
    for (int x = 0; x < 4000; ++x) ramp.samples<float>()[x] = std::exp2(static_cast<float>(x) / 200 - 12);
    ramp.samples<float>().back() = INFINITY;
    const Picture values = std::move(ramp);
    const Picture light = queue().download(decodeLight(queue(), queue().upload(values)));
    const Picture encoded = queue().download(encodeLight(queue(), queue().upload(values), 1, Depth::F32));
    for (int x = 0; x < 3999; ++x) {
        const double v = values.value({x, 0});
        EXPECT_NEAR(light.value({x, 0}) / (v > 0.04045 ? std::pow((v + 0.055) / 1.055, 2.4) : v / 12.92), 1, 2e-6);
        EXPECT_NEAR(encoded.value({x, 0}) / (v > 0.0031308 ? 1.055 * std::pow(v, 1 / 2.4) - 0.055 : v * 12.92), 1,
                    2e-6);
    }
    EXPECT_EQ(light.value({3999, 0}), INFINITY);
    EXPECT_EQ(encoded.value({3999, 0}), INFINITY);
}

} // namespace
} // namespace flyaway::test
