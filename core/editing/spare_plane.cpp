#include "editing/spare_plane.hpp"

#include "base/memory.hpp"

namespace flyaway {

void SparePlane::note(const Picture& before, const Picture& after, Rect bounds) {
    before_ = inheritPixels(before.pixels());
    after_ = after.identity();
    bounds_ = bounds;
}

WritablePicture SparePlane::copyOf(const Picture& plane) {
    auto before = std::move(before_);
    const bool free = before.valid() && before.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    if (!free || plane.identity() != after_) return plane.copy();
    WritablePicture spare(plane.format(), before.get());
    spare.paste(plane.crop(bounds_), bounds_.corner());
    return spare;
}

} // namespace flyaway
