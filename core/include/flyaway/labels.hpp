#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "flyaway/error.hpp"
#include "flyaway/picture.hpp"

namespace flyaway {

/// What the user said of a pixel. kernels/labels.clh has the same values. Matting reads Unpainted as Unknown.
enum class Label : uint8_t { Unpainted, Foreground, Background, Unknown };

inline bool isKnown(Label label) {
    return label == Label::Foreground || label == Label::Background;
}

/// A picture of one Label a pixel.
inline WritablePicture makeLabels(Size size, Label everywhere = Label::Unpainted) {
    WritablePicture labels({size, 1, Depth::U8});
    std::ranges::fill(labels.samples<Label>(), everywhere);
    return labels;
}

inline bool hasLabel(const Picture& labels, Label label) {
    return std::memchr(labels.samples<Label>().data(), static_cast<int>(label), labels.size().area()) != nullptr;
}

/// There is no matte yet because foreground or background has not been marked.
class MissingLabels : public Error {
public:
    explicit MissingLabels(Label label)
        : Error(label == Label::Foreground ? "No foreground is marked." : "No background is marked."), missing(label) {}

    Label missing;
};

inline void requireBoth(bool hasForeground, bool hasBackground) {
    if (!hasForeground) throw MissingLabels(Label::Foreground);
    if (!hasBackground) throw MissingLabels(Label::Background);
}

} // namespace flyaway
