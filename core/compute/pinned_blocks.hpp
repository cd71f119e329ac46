#pragma once

#include <list>
#include <span>

#include "compute/opencl.hpp"

namespace flyaway {

/// A device's few blocks of pinned host memory. A card reads and writes them at the speed of its bus, while for other
/// memory the driver makes a copy of its own, on one core.
class PinnedBlocks {
public:
    PinnedBlocks(cl::Context context, cl::Device device, const DeviceInfo& info);
    PinnedBlocks(const PinnedBlocks&) = delete;
    PinnedBlocks& operator=(const PinnedBlocks&) = delete;
    ~PinnedBlocks();

    size_t blockBytes() const { return blockBytes_; }
    /// A block for as long as the result lives. Null if none is to be had, so that no frame waits for one.
    std::shared_ptr<std::byte> borrow();

private:
    struct Block {
        cl::CommandQueue mapper;
        cl::Buffer buffer;
        std::byte* bytes = nullptr;
    };

    cl::Context context_;
    cl::Device device_;
    size_t blockBytes_;

    std::mutex mutex_;
    size_t blocksToMake_;
    std::list<Block> blocks_;
    std::vector<std::byte*> free_;
};

} // namespace flyaway
