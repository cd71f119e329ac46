#include "batch/memory_budget.hpp"

#include "compute/tuning.hpp"
#include "support/support.hpp"

namespace flyaway::test {
namespace {

// A share that had to wait would wait here for ever.
TEST(MemoryBudget, LetsPhotosBeDecodedWhileASmallCardIsFull) {
    DeviceInfo card{.hasOwnMemory = true, .memoryBytes = uint64_t{2} << 30U, .largestBufferBytes = 512 << 20};
    card.tuning = tuningFor(Profile::DiscreteGpu, card);
    const MemoryNeed need = memoryFor(card, {{6000, 4000}, 3, Depth::U8}, {});
    ASSERT_GT(2 * need.device, card.memoryBytes / 2);
    BatchMemory memory(card, 3 * need.host);
    const MemoryBudget::Share solving(memory.device, need.device);
    const std::array<MemoryBudget::Share, 3> decoded{
        {{memory.host, need.host}, {memory.host, need.host}, {memory.host, need.host}}};
    EXPECT_EQ(memoryFor({.isCpu = true}, {{6000, 4000}, 3, Depth::U8}, {}).device, 0);
}

} // namespace
} // namespace flyaway::test
