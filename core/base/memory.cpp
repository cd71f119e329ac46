#include "base/memory.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "base/platform.hpp"

namespace flyaway {
namespace {

constexpr size_t pageBytes = 4096;
constexpr size_t leastMapping = size_t{96} << 20;
constexpr size_t mostSpareBytes = size_t{1} << 30;

/// Cuts blocks from large mappings, and joins freed ones that touch, so that pages in use once serve any later size.
class Pool {
public:
    std::span<std::byte> take(size_t bytes) {
        const std::scoped_lock lock(mutex_);
        const auto waste = [&](const auto& range) { return range.second < bytes ? SIZE_MAX : range.second - bytes; };
        auto best = std::ranges::min_element(spare_, {}, waste);
        if (best == spare_.end() || best->second < bytes) best = grow(bytes);
        const auto [start, size] = *best;
        spare_.erase(best);
        if (size > bytes) spare_.emplace(start + bytes, size - bytes);
        spareBytes_ -= bytes;
        usedBytes_ += bytes;
        peakBytes_ = std::max(peakBytes_, usedBytes_);
        recentPeakBytes_ = std::max(recentPeakBytes_, usedBytes_);
        return {start, bytes};
    }

    void give(std::span<std::byte> block) {
        const std::scoped_lock lock(mutex_);
        auto range = spare_.emplace(block.data(), block.size()).first;
        if (range != spare_.begin() && touchesNext(std::prev(range))) --range;
        while (touchesNext(range)) range->second += spare_.extract(std::next(range)).mapped();
        spareBytes_ += block.size();
        usedBytes_ -= block.size();
        // The photos of a batch free and take far more than one does, and unmapping holds up every thread.
        trimTo(std::max(mostSpareBytes, usedBytes_));
    }

    void releaseSpare() {
        const std::scoped_lock lock(mutex_);
        trimTo(0);
    }

    size_t takePeak() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(recentPeakBytes_, usedBytes_);
    }

private:
    using Ranges = std::map<std::byte*, size_t>;

    bool touchesNext(Ranges::iterator range) const {
        return std::next(range) != spare_.end() && range->first + range->second == std::next(range)->first;
    }

    Ranges::iterator grow(size_t bytes) {
        // What did not fit may add little to the most that was ever in use.
        const size_t before = spareBytes_;
        trimTo(peakBytes_ - std::min(peakBytes_, usedBytes_ + bytes) + leastMapping / 4 + slackBytes_);
        // Work that is done again and again, as for each stroke, would otherwise get fresh pages every time.
        if (spareBytes_ < before && ++trims_ > 2) slackBytes_ = std::min(slackBytes_ + bytes, peakBytes_ / 2);
        const auto pages = platform::mapPages(std::max(bytes, leastMapping));
        spareBytes_ += pages.size();
        return spare_.emplace(pages.data(), pages.size()).first;
    }

    void trimTo(size_t bytes) {
        while (spareBytes_ > bytes) {
            const auto largest = spare_.extract(std::ranges::max_element(spare_, {}, &Ranges::value_type::second));
            spareBytes_ -= largest.mapped();
            platform::unmapPages({largest.key(), largest.mapped()});
        }
    }

    std::mutex mutex_;
    Ranges spare_;
    size_t spareBytes_ = 0;
    size_t usedBytes_ = 0;
    size_t peakBytes_ = 0;
    size_t slackBytes_ = 0;
    int trims_ = 0;
    size_t recentPeakBytes_ = 0;
};

Pool& pool() {
    // Never destroyed: a driver's thread may free a block while the program exits.
    static Pool& only = *new Pool;
    return only;
}

/// What becomes of a block after its last holder.
struct Release {
    std::span<std::byte> block;
    std::optional<std::promise<std::shared_ptr<std::byte>>> heir;

    void operator()(std::byte* start) {
        if (!heir) return pool().give(block);
        std::exchange(heir, {})->set_value({start, Release{block}});
    }
};

} // namespace

std::shared_ptr<std::byte> allocatePixels(size_t bytes) {
    const auto block = pool().take((bytes + pixelSlack + pageBytes - 1) / pageBytes * pageBytes);
    return {block.data(), Release{block}};
}

std::future<std::shared_ptr<std::byte>> inheritPixels(const std::shared_ptr<const std::byte>& block) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    auto& heir = std::get_deleter<Release>(block)->heir;
    if (heir) return {};
    return heir.emplace().get_future();
}

void releaseSparePixels() {
    pool().releaseSpare();
}

size_t takePeakPixelBytes() {
    return pool().takePeak();
}

} // namespace flyaway
