#pragma once

#include <list>

#include "compute/opencl.hpp"

namespace flyaway {

/// Hands freed buffers of a device with its own memory out again. Making and releasing one takes a GPU's driver longer
/// than most kernels run, and holds up all its queues.
class BufferPool : public std::enable_shared_from_this<BufferPool> {
public:
    BufferPool(cl::Context context, const DeviceInfo& device);

    /// At least `bytes`, which no other queue's unfinished work touches. The asking queue's own may, as it is in order.
    /// One that is `lasting` wastes nothing.
    Buffer take(size_t bytes, const Rounds& queue, bool lasting);
    /// Releases all spare buffers.
    void giveBack();

private:
    struct Block {
        std::unique_ptr<Buffer::Handles> handles;
        size_t bytes = 0;
    };
    using Blocks = std::list<Block>;

    size_t largestFor(size_t bytes) const;
    size_t newSizeFor(size_t bytes) const;
    Buffer lend(Block block);
    void takeBack(Block block);
    /// Takes the oldest spare ones out until the rest is within bounds. The caller releases them, without the lock.
    Blocks surplus(size_t comingBytes);

    cl::Context context_;
    uint64_t memoryBytes_;
    uint64_t largestBytes_;
    uint64_t mostSpareBytes_;

    std::mutex mutex_;
    /// The oldest first.
    Blocks spare_;
    uint64_t spareBytes_ = 0;
    uint64_t lentBytes_ = 0;
    uint64_t peakBytes_ = 0;
};

} // namespace flyaway
