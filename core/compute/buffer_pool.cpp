#include "compute/buffer_pool.hpp"

#include <algorithm>
#include <bit>

namespace flyaway {
namespace {

/// Smaller requests share one size, and so serve each other.
constexpr size_t leastBytes = size_t{1} << 20U;
constexpr size_t mostSpareBuffers = 1024;

bool isFreeFor(const Buffer::Handles& buffer, const Rounds& queue) {
    return std::ranges::all_of(buffer.uses, [&](const auto& use) { return use.queue.get() == &queue || use.isOver(); });
}

} // namespace

BufferPool::BufferPool(cl::Context context, const DeviceInfo& device)
    : context_(std::move(context)),
      memoryBytes_(device.memoryBytes),
      largestBytes_(device.largestBufferBytes),
      mostSpareBytes_(device.tuning.spareBytes) {}

/// What is wasted shrinks as half of the memory fills.
size_t BufferPool::largestFor(size_t bytes) const {
    if (mostSpareBytes_ == 0) return bytes;
    const uint64_t left = memoryBytes_ / 2 - std::min<uint64_t>(memoryBytes_ / 2, lentBytes_ + bytes);
    return bytes + std::min<uint64_t>(7 * bytes + 4 * leastBytes, std::max<uint64_t>(left / 64, leastBytes));
}

/// A round size serves the next band or photo too, which is a little larger.
size_t BufferPool::newSizeFor(size_t bytes) const {
    const size_t round = std::bit_ceil(std::max(bytes, leastBytes));
    return std::min<uint64_t>({round, largestFor(bytes), std::max<uint64_t>(largestBytes_, bytes)});
}

Buffer BufferPool::take(size_t bytes, const Rounds& queue, bool lasting) {
    std::unique_lock lock(mutex_);
    const size_t largest = lasting ? bytes : largestFor(bytes);
    auto best = spare_.end();
    for (auto block = spare_.begin(); block != spare_.end(); ++block) {
        const bool closer = block->bytes >= bytes && block->bytes <= (best == spare_.end() ? largest : best->bytes);
        if (closer && isFreeFor(*block->handles, queue)) best = block;
    }
    if (best != spare_.end()) {
        Block found = std::move(*best);
        spare_.erase(best);
        spareBytes_ -= found.bytes;
        return lend(std::move(found));
    }
    const size_t size = lasting ? bytes : newSizeFor(bytes);
    Blocks released = surplus(size);
    lock.unlock();
    released.clear();
    Block made{std::make_unique<Buffer::Handles>(cl::Buffer(context_, CL_MEM_READ_WRITE, size)), size};
    lock.lock();
    return lend(std::move(made));
}

Buffer BufferPool::lend(Block block) {
    lentBytes_ += block.bytes;
    peakBytes_ = std::max(peakBytes_, lentBytes_);
    // An image may outlive its device.
    const auto giveBack = [pool = weak_from_this(), bytes = block.bytes](Buffer::Handles* handles) {
        Block freed{std::unique_ptr<Buffer::Handles>(handles), bytes};
        if (const auto alive = pool.lock()) alive->takeBack(std::move(freed));
    };
    return Buffer(std::shared_ptr<Buffer::Handles>(block.handles.release(), giveBack));
}

void BufferPool::takeBack(Block block) {
    block.handles->arrival = cl::Event();
    Blocks released;
    const std::scoped_lock lock(mutex_);
    lentBytes_ -= block.bytes;
    spareBytes_ += block.bytes;
    spare_.push_back(std::move(block));
    released = surplus(0);
}

BufferPool::Blocks BufferPool::surplus(size_t comingBytes) {
    // The screen and the driver need some memory too, and small work must not come to hold much.
    const uint64_t used = lentBytes_ + comingBytes;
    const uint64_t total = std::min(memoryBytes_ / 4 * 3, 2 * std::max(peakBytes_, used) + 64 * leastBytes);
    // On a full card, one band's buffers still serve the next. New ones would lie beside those that are being worked
    // on.
    const uint64_t forBands = used > memoryBytes_ / 2 && comingBytes < memoryBytes_ / 32 ? memoryBytes_ / 32 : 0;
    const uint64_t allowed = std::min(mostSpareBytes_, std::max(forBands, total - std::min(total, used)));
    Blocks taken;
    while (spareBytes_ > allowed || spare_.size() > mostSpareBuffers) {
        spareBytes_ -= spare_.front().bytes;
        taken.splice(taken.end(), spare_, spare_.begin());
    }
    return taken;
}

void BufferPool::giveBack() {
    Blocks released;
    const std::scoped_lock lock(mutex_);
    released.swap(spare_);
    spareBytes_ = 0;
}

} // namespace flyaway
