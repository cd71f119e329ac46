#include "pipeline/backdrop_picture.hpp"

#include <cmath>

#include "flyaway/convert.hpp"
#include "flyaway/resize.hpp"

namespace flyaway {
namespace {

/// Along one axis, the picture's pixels that are seen, and the result's pixels that they fill.
struct Stretch {
    int from = 0;
    int to = 0;
    int first = 0;
    int end = 0;

    /// The result, of `length` pixels, spans `start` to `stop` of a picture of `own` pixels.
    Stretch(double start, double stop, int own, int length) {
        const auto rounded = [](double value, int low, int high) {
            return static_cast<int>(std::lround(std::clamp<double>(value, low, high)));
        };
        const double step = (stop - start) / length;
        from = rounded(start, 0, own - 1);
        to = rounded(stop, from + 1, own);
        // What rounding leaves bare is stretched over.
        first = start > -1 ? 0 : rounded(-start / step, 0, length);
        end = stop < own + 1 ? length : rounded((own - start) / step, 0, length);
    }
};

} // namespace

Image placeBackdrop(Queue& queue, const Document& document, const Layout& layout, const Framing& shown) {
    const Picture& picture = document.backdrop.pixels;
    if (!picture) throw Error("The backdrop is set to a picture, but none has been chosen.");
    const Placement& placement = document.settings.backdrop.picture;
    const Size own = picture.size();
    const Rect frame = layout.framing.frame;
    const Rect canvas = layout.canvas;
    const Rect covered = canvas.united(Rect::of(document.size()));
    const Size used = fitted(covered.size(), own);
    const double scale = static_cast<double>(used.longSide()) / covered.size().longSide();
    const Point spare{(own.width - used.width) / 2, (own.height - used.height) / 2};

    const auto unplaced = [&](int at, int start, int length, double percent) {
        return 0.5 + (static_cast<double>(at - start) / length - 0.5 - percent / 100) * 100 / placement.scale;
    };
    const auto column = [&](int x) {
        const double share = unplaced(x, frame.left, frame.width(), placement.x);
        return (canvas.left - covered.left + share * canvas.width()) * scale + spare.x;
    };
    const auto row = [&](int y) {
        const double share = unplaced(y, frame.top, frame.height(), placement.y);
        return (canvas.top - covered.top + share * canvas.height()) * scale + spare.y;
    };
    const Stretch across(column(shown.frame.left), column(shown.frame.right), own.width, shown.size.width);
    const Stretch down(row(shown.frame.top), row(shown.frame.bottom), own.height, shown.size.height);
    const Rect filled{across.first, down.first, across.end, down.end};
    const Format clear{shown.size, picture.format().colourChannels() + 1, picture.format().depth};
    if (filled.empty()) return {queue.zeros(clear.bytes()), clear};

    Image seen = resize(queue, queue.upload(picture), filled.size(),
                        {.region = Rect{across.from, down.from, across.to, down.to}});
    if (filled.size() == shown.size) return seen;
    return reframe(queue, convert(queue, seen, clear.channels, clear.depth),
                   Rect::of(shown.size).moved(-filled.left, -filled.top));
}

} // namespace flyaway
