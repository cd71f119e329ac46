#pragma once

#include <cstdint>

#include "flyaway/error.hpp"
#include "flyaway/geometry.hpp"

namespace flyaway {

constexpr int64_t mostPixels = 260'000'000;
constexpr int longestSide = 65'535;
constexpr uint64_t largestFileBytes = uint64_t{4} << 30;

/// Refuses a size, as a header claims it, before any memory is spent on it.
inline void checkPictureSize(int64_t width, int64_t height) {
    if (width >= 1 && height >= 1 && width <= longestSide && height <= longestSide && width * height <= mostPixels)
        return;
    throw Error(std::to_string(width) + "x" + std::to_string(height) + " pixels is past the limit of " +
                std::to_string(mostPixels / 1'000'000) + " megapixels and 1 to " + std::to_string(longestSide) +
                " a side");
}

} // namespace flyaway
