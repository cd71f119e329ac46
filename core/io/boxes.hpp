// The boxes of ISO/IEC 14496-12, of which HEIC, AVIF and JPEG XL's container are made.
#pragma once

#include <vector>

#include "io/big_endian.hpp"

namespace flyaway {

/// Views of a file's bytes.
struct Box {
    std::string_view type;
    std::string_view content;
    /// With its header.
    std::string_view whole;
    bool cutOff = false;
};

/// The boxes that follow each other in `bytes`, as far as they make sense.
inline std::vector<Box> boxesIn(std::string_view bytes) {
    std::vector<Box> boxes;
    while (bytes.size() >= 8) {
        const uint64_t stated = bigEndianAt(bytes, 0, 4);
        const size_t header = stated == 1 ? 16 : 8;
        const uint64_t size = stated == 1 ? bigEndianAt(bytes, 8, 8) : stated == 0 ? bytes.size() : stated;
        if (size < header) break;
        const std::string_view whole = bytes.substr(0, size);
        boxes.push_back({bytes.substr(4, 4), bytesFrom(whole, header), whole, size > bytes.size()});
        bytes.remove_prefix(whole.size());
    }
    return boxes;
}

/// The first of a type, or an empty one.
inline Box boxIn(std::string_view bytes, std::string_view type) {
    for (const Box& box : boxesIn(bytes)) {
        if (box.type == type) return box;
    }
    return {};
}

inline std::string makeBox(std::string_view type, std::string_view content) {
    return bigEndian<4>(content.size() + 8).append(type).append(content);
}

} // namespace flyaway
