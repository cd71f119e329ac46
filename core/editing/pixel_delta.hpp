#pragma once

#include <vector>

#include "base/picture.hpp"

namespace flyaway {

/// The difference between two pictures of one 8-bit channel, as runs. It is what undo keeps of an edit.
class PixelDelta {
public:
    /// The pictures differ only within `bounds`.
    PixelDelta(const Picture& before, const Picture& after, Rect bounds);

    /// A copy of either picture, turned into the other.
    Picture toggled(const Picture& picture) const;

    bool empty() const { return runs_.empty(); }
    size_t bytes() const { return runs_.capacity() * sizeof(Run); }

private:
    /// Pixels in which the same bits differ.
    struct Run {
        uint32_t start;
        uint16_t length;
        uint8_t bits;
    };

    std::vector<Run> runs_;
};

} // namespace flyaway
