#pragma once

#include <vector>

#include "flyaway/picture.hpp"

namespace flyaway {

enum class Connectivity { Four, Eight };

/// The connected parts of a mask, numbered in the order in which a scan of the rows meets them.
struct Regions {
    /// Pixels `left` up to `right` of a row.
    struct Run {
        int y;
        int left;
        int right;
        int region;
    };

    struct Region {
        size_t area = 0;
        Rect bounds;
    };

    std::vector<Run> runs;
    std::vector<Region> regions;

    /// The first of the largest, or -1.
    int largest() const;
    /// The region that holds a pixel, or -1.
    int at(Point pixel) const;
};

/// The regions of the pixels that have this value in a picture of one 8-bit channel.
Regions findRegions(const Picture& mask, uint8_t value, Connectivity connectivity);

/// The first place after `x` with another value, or the end of the row.
size_t endOfRun(std::span<const uint8_t> row, size_t x);

} // namespace flyaway
