#pragma once

#include <vector>

#include "flyaway/picture.hpp"

namespace flyaway {

/// The difference between two pictures of one format, as runs. It is what undo keeps of a painted plane.
class PixelDelta {
public:
    /// The pictures differ only within `bounds`.
    PixelDelta(const Picture& before, const Picture& after, Rect bounds);

    /// A copy of either picture, turned into the other.
    Picture toggled(const Picture& picture) const;

    bool empty() const { return runs_.empty(); }
    size_t bytes() const { return runs_.capacity() * sizeof(Run); }

private:
    /// Pixels in which the same bits of one byte differ.
    struct Run {
        uint32_t start;
        uint16_t length;
        uint8_t byte;
        uint8_t bits;
    };

    /// For the pixels from `first` up to `end`, which lie in one row.
    void addRuns(const uint8_t* a, const uint8_t* b, size_t first, size_t end, size_t pixelBytes, size_t byte);

    std::vector<Run> runs_;
};

} // namespace flyaway
