#pragma once

#include <future>
#include <vector>

#include "flyaway/picture.hpp"

namespace flyaway {

/// Gives strokes a plane to paint on. Copying 100 megapixels would hold up the brush, but the plane before the last
/// stroke lacks only that stroke, and its memory comes back here once every snapshot has let go of it.
class SparePlane {
public:
    /// A stroke has made `after` of `before`, and changed nothing outside `bounds`.
    void note(const Picture& before, const Picture& after, Rect bounds);

    /// As plane.copy().
    WritablePicture copyOf(const Picture& plane);

private:
    struct Spare {
        std::future<std::shared_ptr<std::byte>> block;
        /// Where it differs from the latest plane.
        Rect lag;
    };

    /// The newest comes first. A stroke that is shown while it is painted has several snapshots under way.
    std::vector<Spare> spares_;
    Identity after_;
};

} // namespace flyaway
