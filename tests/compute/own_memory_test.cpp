// The path of a GPU, on whatever device there is.
#include <numeric>

#include "compute/price.hpp"
#include "driver_calls.hpp"
#include "flyaway/pipeline.hpp"
#include "flyaway/resize.hpp"
#include "flyaway/workers.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

constexpr size_t megabyte = size_t{1} << 20U;
const std::string source = R"(
    kernel void add(global int* to, int count, int value) {
        if (get_global_id(0) < count) to[get_global_id(0)] += value;
    }
    kernel void swap_corners(global int* to) {
        local int shared[6];
        const int own = get_local_id(1) * 2 + get_local_id(0), at = get_global_id(1) * get_global_size(0) + get_global_id(0);
        shared[own] = at;
        barrier(CLK_LOCAL_MEM_FENCE);
        to[at] = shared[5 - own];
    })";

void add(Queue& queue, const Buffer& buffer, int count, int value) {
    queue.launch({"labels.clh", "add", 1, source}, {{count, 1}, false}, buffer, count, value);
}

std::vector<int> numbersIn(Queue& queue, const Buffer& buffer, int count) {
    const Picture picture = queue.download({buffer, {{count, 1}}});
    return {picture.samples<int>().begin(), picture.samples<int>().end()};
}

class OwnMemory : public testing::Test {
protected:
    ~OwnMemory() override { countDriverCalls(); }

    const Device& open(uint64_t statedBytes = 0) {
        calls.statedBytes = statedBytes;
        return device.emplace(DeviceOptions{.ownMemory = true});
    }

    DriverCalls& calls = countDriverCalls();
    std::optional<Device> device;
};

TEST(Kernels, ShareLocalMemoryInWholeGroupsOfEverySlice) {
    DriverCalls& calls = countDriverCalls();
    const Buffer result = queue().buffer(sizeof(int) * 4 * 15);
    queue().launch({"labels.clh", "swap_corners", 1e9F, source}, Grid::ofGroups({2, 5}, {2, 3}), result);
    EXPECT_EQ(calls.launches, 5);
    const std::vector<int> found = numbersIn(queue(), result, 4 * 15);
    for (int y = 0; y < 15; ++y) {
        for (int x = 0; x < 4; ++x) EXPECT_EQ(found[4 * y + x], 4 * (y / 3 * 3 + 2 - y % 3) + (x ^ 1));
    }
}

TEST(Price, FollowsWhatIsMeasuredButNotAStall) {
    Price price(50);
    EXPECT_DOUBLE_EQ(price.of(1000), 20);
    price.learn(1e6, 2e3);
    EXPECT_DOUBLE_EQ(price.of(1000), 2);
    for (int i = 0; i < 30; ++i) price.learn(1e6, 1e5);
    EXPECT_NEAR(price.of(1000), 100, 0.1);
    price.learn(1e6, 1e12);
    EXPECT_DOUBLE_EQ(price.of(1000), 160);
}

TEST(Price, OfAKernelThatIsCheaperThanItSaysFallsOnceItHasRun) {
    const Device device;
    if (!device.info().tuning.measuresSlices) GTEST_SKIP() << "This tuning has fixed prices.";
    Queue own(device);
    const Buffer numbers = own.zeros(4);
    const auto launches = [&] {
        const DriverCalls& calls = countDriverCalls();
        own.launch({"labels.clh", "add", 1e12F, source}, {{1, 40}, false}, numbers, 0, 0);
        own.finish();
        return calls.launches;
    };
    EXPECT_EQ(launches(), 40);
    EXPECT_LT(launches(), 40);
}

TEST_F(OwnMemory, AFreedBufferServesItsOwnQueueAtOnceAndAnotherWhenItsWorkIsDone) {
    Queue first(open());
    Queue second(*device);
    add(first, first.zeros(100), 25, 1);
    add(first, first.zeros(200), 25, 1);
    EXPECT_EQ(calls.buffersMade, 1);
    const Buffer other = second.buffer(100);
    EXPECT_EQ(calls.buffersMade, 2);
    first.finish();
    EXPECT_EQ(numbersIn(second, second.zeros(8), 2), (std::vector{0, 0}));
    EXPECT_EQ(calls.buffersMade, 2);
}

TEST_F(OwnMemory, QueuesNeverSeeEachOthersData) {
    Workers workers(open(), 4);
    std::vector<Job> jobs;
    jobs.reserve(200);
    for (int i = 0; i < 200; ++i) {
        jobs.push_back(workers.submit([i](Queue& own) {
            const int count = 1000 + 37 * i;
            add(own, own.buffer(count * sizeof(int)), count, -1); // Freed while it is being written.
            const Buffer numbers = own.upload<int>(std::vector<int>(count, i));
            add(own, numbers, count, 5);
            EXPECT_TRUE(numbersIn(own, numbers, count) == std::vector<int>(count, i + 5));
        }));
    }
    for (const Job& job : jobs) job.done.get();
}

TEST_F(OwnMemory, ASmallUploadDoesNotWaitAndIsThereForAnyQueue) {
    Queue first(open());
    Queue second(*device);
    std::vector<int> numbers{3, 4};
    const Buffer uploaded = first.upload<int>(numbers);
    EXPECT_EQ(calls.waits, 0);
    numbers = {0, 0};
    EXPECT_EQ(numbersIn(second, uploaded, 2), (std::vector{3, 4}));
}

TEST_F(OwnMemory, ATransferMayBeLargerThanThePinnedBlock) {
    Queue own(open(96 * megabyte));
    std::vector<int> numbers(device->info().tuning.stagingBytes * 5 / 2 / sizeof(int) + 3);
    std::ranges::iota(numbers, 0);
    EXPECT_TRUE(numbersIn(own, own.upload<int>(numbers), static_cast<int>(numbers.size())) == numbers);
    EXPECT_EQ(calls.transfers, 6);
}

TEST_F(OwnMemory, SpareBuffersLeaveRoomAndNoneIsRoundedPastTheLargest) {
    constexpr size_t memory = 2048 * megabyte;
    Queue own(open(memory));
    Random random(1);
    // They are never touched, so they cost nothing.
    std::array<Buffer, 3> inUse;
    for (int i = 0; i < 300; ++i) {
        inUse.at(i % 3) = {};
        inUse.at(i % 3) = own.buffer(static_cast<size_t>(random.logUniform(1, 480)) * megabyte);
    }
    EXPECT_LE(calls.peakBytes, memory / 4 * 3);
    inUse = {};
    EXPECT_LE(calls.heldBytes, memory / 4);
    const uint64_t before = calls.heldBytes;
    const Buffer largest = own.buffer(memory / 4 - 1000);
    EXPECT_LE(calls.heldBytes, before + memory / 4);
}

TEST_F(OwnMemory, SpareBuffersAreGivenBackWhenTheCardIsFull) {
    Queue own(open());
    own.buffer(30 * megabyte);
    const Buffer numbers = own.zeros(4);
    calls.freeBytes = 20 * megabyte;
    ASSERT_GT(calls.heldBytes, calls.freeBytes);
    add(own, numbers, 1, 7);
    EXPECT_EQ(numbersIn(own, numbers, 1).front(), 7);
    const Buffer tooMuch = own.buffer(30 * megabyte);
    EXPECT_TRUE(says(errorOf([&] { add(own, tooMuch, 1, 7); }), {"out of memory"}));
}

TEST_F(OwnMemory, AKeptObjectIsMadeOnceAndGoesWithTheDevice) {
    open();
    std::atomic<int> made = 0;
    {
        Queue own(*device);
        EXPECT_EQ(errorOf([&] { own.kept("sevens", []() -> Buffer { throw Error("not yet"); }); }), "not yet");
        Workers workers(*device, 4);
        std::vector<Job> jobs(8);
        for (Job& job : jobs) {
            job = workers.submit([&](Queue& queue) {
                const Buffer& sevens = queue.kept("sevens", [&] {
                    ++made;
                    Buffer numbers = queue.zeros(12);
                    add(queue, numbers, 3, 7);
                    return numbers;
                });
                EXPECT_EQ(numbersIn(queue, sevens, 3), std::vector(3, 7));
            });
        }
        for (const Job& job : jobs) job.done.get();
        EXPECT_EQ(own.kept("sevens", [] { return 5; }), 5);
    }
    EXPECT_EQ(made, 1);
    EXPECT_GT(calls.heldBytes, 0);
    device.reset();
    EXPECT_EQ(calls.heldBytes, 0);
}

TEST_F(OwnMemory, ALargeCutOutTakesFewCalls) {
    // Large enough to be solved from coarse to fine, as a camera's photo is.
    const auto enlarged = [](const Picture& picture, Filter filter) {
        return queue().download(resize(queue(), queue().upload(picture), {2000, 1500}, {filter}));
    };
    Document document = Document::of({enlarged(scene().photo, Filter::Bicubic)});
    document.labels = enlarged(scene().labels, Filter::Nearest);
    document.settings.trimap.source = Source::Trimap;
    // Single lanes round otherwise, and where that clears a pixel it loses its colour.
    const int lanes = listDevices().front().lanes;
    const Picture expected = queue(lanes).download(Pipeline(document).cutout(queue(lanes)));

    calls.statedBytes = uint64_t{16} << 30U;
    Queue own(device.emplace(DeviceOptions{.lanes = lanes, .ownMemory = true}));
    countDriverCalls();
    EXPECT_LE(largestDifference(own.download(Pipeline(document).cutout(own)), expected), 2.01 / 255);
    EXPECT_LE(calls.buffersMade, 60);
    EXPECT_LE(calls.launches, 250);

    // The next photo finds its programs, weights and buffers there.
    document.photo.pixels = document.photo.pixels.copy();
    countDriverCalls();
    own.download(Pipeline(document).cutout(own));
    EXPECT_LE(calls.buffersMade, 10);
    EXPECT_LE(calls.waits + calls.transfers, 40);
}

} // namespace
} // namespace flyaway::test
