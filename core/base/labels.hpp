#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "base/picture.hpp"

namespace flyaway {

/// What the user said of a pixel. kernels/labels.clh has the same values. Matting reads Unpainted as Unknown.
enum class Label : uint8_t { Unpainted, Foreground, Background, Unknown };

inline bool isKnown(Label label) {
    return label == Label::Foreground || label == Label::Background;
}

/// A picture of one Label a pixel.
inline Picture makeLabels(Size size, Label everywhere = Label::Unpainted) {
    Picture labels({size, 1, Depth::U8});
    std::ranges::fill(labels.samples<Label>(), everywhere);
    return labels;
}

inline bool hasLabel(const Picture& labels, Label label) {
    return std::memchr(labels.pixels().get(), static_cast<int>(label), labels.size().area()) != nullptr;
}

} // namespace flyaway
