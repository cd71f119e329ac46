#include "base/memory.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <mutex>

#include "base/platform.hpp"

namespace flyaway {
namespace {

constexpr size_t mostSpareBytes = size_t{1} << 30;
constexpr size_t mostWasteBytes = size_t{12} << 20;

/// Sizes come in steps of an eighth, so that similar requests can swap blocks.
size_t blockSize(size_t bytes) {
    const size_t step = std::max<size_t>(std::bit_floor(bytes) / 8, 4096);
    return (bytes + step - 1) / step * step;
}

class Pool {
public:
    std::span<std::byte> take(size_t bytes) {
        const std::scoped_lock lock(mutex_);
        // The best fit, and of equals the one last used, which may still be in the cache.
        const auto waste = [&](std::span<std::byte> block) {
            return block.size() < bytes ? SIZE_MAX : block.size() - bytes;
        };
        const auto found = std::ranges::min_element(spare_.rbegin(), spare_.rend(), {}, waste);
        if (found != spare_.rend() && waste(*found) <= std::min(2 * bytes, bytes / 4 + mostWasteBytes)) {
            const auto block = *found;
            spare_.erase(std::next(found).base());
            spareBytes_ -= block.size();
            usedBytes_ += block.size();
            return block;
        }
        usedBytes_ += bytes;
        // Spare blocks may add little to the most that was ever in use.
        peakBytes_ = std::max(peakBytes_, usedBytes_);
        trimTo(peakBytes_ - usedBytes_ + (size_t{48} << 20));
        try {
            return platform::mapPages(bytes);
        } catch (const std::bad_alloc&) {
            usedBytes_ -= bytes;
            trimTo(0);
            throw;
        }
    }

    void give(std::span<std::byte> block) {
        const std::scoped_lock lock(mutex_);
        spare_.push_back(block);
        spareBytes_ += block.size();
        usedBytes_ -= block.size();
        trimTo(mostSpareBytes);
    }

private:
    void trimTo(size_t bytes) {
        for (; spareBytes_ > bytes; spare_.pop_front()) {
            spareBytes_ -= spare_.front().size();
            platform::unmapPages(spare_.front());
        }
    }

    std::mutex mutex_;
    std::deque<std::span<std::byte>> spare_;
    size_t spareBytes_ = 0;
    size_t usedBytes_ = 0;
    size_t peakBytes_ = 0;
};

} // namespace

std::shared_ptr<std::byte> allocatePixels(size_t bytes) {
    // Never destroyed: a driver's thread may free a block while the program exits.
    static Pool& pool = *new Pool;
    const auto block = pool.take(blockSize(bytes + pixelSlack));
    return {block.data(), [block](std::byte*) { pool.give(block); }};
}

} // namespace flyaway
