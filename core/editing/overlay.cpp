#include "editing/overlay.hpp"

namespace flyaway {
namespace {

Kernel highlightKernel() {
    return {"overlay.cl", "overlay_highlight", 0.5F};
}

Kernel touchUpKernel() {
    return {"overlay.cl", "overlay_touch_up", 0.3F};
}

} // namespace

Image withHighlight(Queue& queue, const Image& above, const Image& mask, Size photo, const View& view) {
    Image result = queue.image({view.size, 4, Depth::U8});
    const Float2 scale{static_cast<float>(mask.size().width) / static_cast<float>(photo.width),
                       static_cast<float>(mask.size().height) / static_cast<float>(photo.height)};
    queue.launch(highlightKernel(), {view.size}, above.buffer, mask,
                 Float2{view.origin.x * scale[0], view.origin.y * scale[1]},
                 Float2{scale[0] / view.zoom, scale[1] / view.zoom}, view.pixelRatio, result);
    return result;
}

Image withTouchUp(Queue& queue, const Image& above, const Image& plane, uint8_t blank, const View& view) {
    Image result = queue.image({view.size, 4, Depth::U8});
    queue.launch(touchUpKernel(), {view.size}, above.buffer, plane, int{blank}, Float2{view.origin.x, view.origin.y},
                 1 / view.zoom, std::min(1.7F * view.overlayOpacity, 1.F), int{view.colourBlind}, result);
    return result;
}

void preloadOverlay(Queue& queue) {
    queue.preload(highlightKernel());
    queue.preload(touchUpKernel());
}

} // namespace flyaway
