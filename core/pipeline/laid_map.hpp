#pragma once

#include <cmath>

#include "flyaway/queue.hpp"

namespace flyaway {

/// What `part` is of `from`, of `to`.
inline Rect rescaled(Rect part, Rect from, Rect to) {
    const auto at = [](int place, int start, int length, int otherStart, int otherLength) {
        return otherStart + static_cast<int>(std::lround(static_cast<double>(place - start) * otherLength / length));
    };
    return {at(part.left, from.left, from.width(), to.left, to.width()),
            at(part.top, from.top, from.height(), to.top, to.height()),
            at(part.right, from.left, from.width(), to.left, to.width()),
            at(part.bottom, from.top, from.height(), to.top, to.height())};
}

/// A small picture of floats, stretched over a rectangle of a larger picture. Beyond that its border goes on.
struct LaidMap {
    Image image;
    /// Its left, top, width and height there.
    Float4 place{0, 0, 1, 1};

    /// Its pixel (0, 0) starts at `corner`, and each is `cell` wide and high.
    static LaidMap at(const Image& image, Position corner, Position cell) {
        const Size size = image.size();
        return {
            image,
            {corner.x, corner.y, cell.x * static_cast<float>(size.width), cell.y * static_cast<float>(size.height)}};
    }

    explicit operator bool() const { return static_cast<bool>(image); }

    Rect bounds() const {
        const auto down = [](float value) { return static_cast<int>(std::floor(value)); };
        return image ? Rect{down(place[0]), down(place[1]), -down(-place[0] - place[2]), -down(-place[1] - place[3])}
                     : Rect();
    }

    /// A frame of that picture, as placeOnMap() of kernels/backdrop.clh takes it.
    Float4 viewOf(Rect frame) const {
        const auto [left, top, width, height] = place;
        return {(static_cast<float>(frame.left) - left) / width, (static_cast<float>(frame.top) - top) / height,
                static_cast<float>(frame.width()) / width, static_cast<float>(frame.height()) / height};
    }
};

} // namespace flyaway
