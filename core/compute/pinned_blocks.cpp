#include "compute/pinned_blocks.hpp"

#include <algorithm>

namespace flyaway {

PinnedBlocks::PinnedBlocks(cl::Context context, cl::Device device, const DeviceInfo& info)
    : context_(std::move(context)),
      device_(std::move(device)),
      blockBytes_(info.tuning.stagingBytes),
      // Some drivers count pinned memory against the card's.
      blocksToMake_(blockBytes_ == 0 ? 0 : std::clamp<size_t>(info.memoryBytes / 32 / blockBytes_, 1, 8)) {}

PinnedBlocks::~PinnedBlocks() {
    for (const Block& block : blocks_) {
        clEnqueueUnmapMemObject(block.mapper(), block.buffer(), block.bytes, 0, nullptr, nullptr);
        clFinish(block.mapper());
    }
}

std::shared_ptr<std::byte> PinnedBlocks::borrow() {
    std::unique_lock lock(mutex_);
    if (free_.empty()) {
        if (blocksToMake_ == 0) return nullptr;
        --blocksToMake_;
        lock.unlock();
        Block made;
        try {
            made = {cl::CommandQueue(context_, device_),
                    cl::Buffer(context_, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, blockBytes_)};
            made.bytes = static_cast<std::byte*>(
                made.mapper.enqueueMapBuffer(made.buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, blockBytes_));
        } catch (const cl::Error&) {
            return nullptr; // The system limits pinned memory, and transfers work without it.
        }
        lock.lock();
        free_.push_back(blocks_.emplace_back(std::move(made)).bytes);
    }
    std::byte* const bytes = free_.back();
    free_.pop_back();
    lock.unlock();
    return {bytes, [this](std::byte* returned) {
                const std::scoped_lock again(mutex_);
                free_.push_back(returned);
            }};
}

} // namespace flyaway
