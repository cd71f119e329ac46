// Documents with a drawn matte, for the tests of what comes after solving.
#pragma once

#include <cmath>

#include "flyaway/export.hpp"
#include "support/support.hpp"

namespace flyaway::test {

/// How far a place is inside a shape, in pixels.
using Shape = std::function<float(float x, float y)>;

inline Shape disc(Position centre, float radius) {
    return [=](float x, float y) { return radius - std::hypot(x - centre.x, y - centre.y); };
}

/// Convex, with its corners clockwise.
inline Shape polygon(const std::vector<Position>& corners) {
    return [=](float x, float y) {
        float inside = 1e9;
        for (size_t i = 0; i < corners.size(); ++i) {
            const Position a = corners[i];
            const Position b = corners[(i + 1) % corners.size()];
            inside = std::min(inside,
                              ((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)) / std::hypot(b.x - a.x, b.y - a.y));
        }
        return inside;
    };
}

inline Shape box(float left, float top, float right, float bottom) {
    return [=](float x, float y) { return std::min({x - left, right - x, y - top, bottom - y}); };
}

inline Shape joined(const std::vector<Shape>& shapes) {
    return [=](float x, float y) {
        float inside = -1e9;
        for (const Shape& shape : shapes) inside = std::max(inside, shape(x, y));
        return inside;
    };
}

/// A plain red photo, of which an antialiased shape is the subject.
inline Document redShape(Size size, const Shape& shape) {
    Document document = Document::of({draw({size, 3, Depth::U8}, [](int, int, int c) { return c == 0 ? 1.F : 0.F; })});
    document.matte = draw({size}, [&](int x, int y, int) {
        return std::clamp(shape(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F) + 0.5F, 0.F, 1.F);
    });
    document.settings.trimap.source = Source::Matte;
    return document;
}

inline Picture written(const Document& document, Output output) {
    const Folder folder;
    saveOutput(queue(), document, output, folder / "out.png");
    return readPhoto(folder / "out.png").pixels;
}

/// The bounds of the pixels for which a condition holds.
inline Rect boundsWhere(Size size, const std::function<bool(Point)>& holds) {
    Rect bounds;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            if (holds({x, y})) bounds = bounds.united(Rect::at({x, y}, {1, 1}));
        }
    }
    return bounds;
}

} // namespace flyaway::test
