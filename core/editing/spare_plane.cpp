#include "editing/spare_plane.hpp"

#include "base/memory.hpp"

namespace flyaway {

void SparePlane::note(const Picture& before, const Picture& after, Rect bounds) {
    constexpr size_t most = 4;
    if (before.identity() != after_) spares_.clear();
    if (auto block = inheritPixels(before.pixels()); block.valid()) spares_.insert(spares_.begin(), {std::move(block)});
    if (spares_.size() > most) spares_.pop_back();
    for (Spare& spare : spares_) spare.lag = spare.lag.united(bounds);
    after_ = after.identity();
}

WritablePicture SparePlane::copyOf(const Picture& plane) {
    if (plane.identity() != after_) spares_.clear();
    const auto free = std::ranges::find_if(spares_, [](const Spare& spare) {
        return spare.block.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    if (free == spares_.end()) return plane.copy();
    WritablePicture copy(plane.format(), free->block.get());
    if (!free->lag.empty()) copy.paste(plane.crop(free->lag), free->lag.corner());
    spares_.erase(free);
    return copy;
}

} // namespace flyaway
