#include "flyaway/convert.hpp"

namespace flyaway {

Image convert(Queue& queue, const Image& image, int channels, Depth depth) {
    const Format format = image.format.withChannels(channels).with(depth);
    if (format == image.format) return image;
    Image result = queue.image(format);
    queue.launch({"convert.cl", "convert_pixels", 0.6F}, {{format.size.width, format.size.height * format.planes}},
                 image, result);
    return result;
}

Image withoutHiddenColours(Queue& queue, const Image& image, Depth depth) {
    const Format& format = image.format;
    if (!format.hasAlpha()) return convert(queue, image, format.channels, depth);
    Image result = queue.image(format.with(depth));
    queue.launch({"convert.cl", "convert_clear_hidden", 0.6F},
                 {{format.size.width, format.size.height * format.planes}}, image, result);
    return result;
}

Image deepened(Queue& queue, const Image& image, std::optional<Depth> depth) {
    return convert(queue, image, image.format.channels, std::max(depth.value_or(Depth::U8), image.format.depth));
}

Image encodeLight(Queue& queue, const Image& image, int channels, Depth depth, float white) {
    Image result = queue.image(image.format.withChannels(channels).with(depth));
    queue.launch({"convert.cl", "convert_curve", 4}, {image.size()}, image, 1, 1 / white, result);
    return result;
}

Image decodeLight(Queue& queue, const Image& image) {
    Image result = queue.image(image.format.with(Depth::F32));
    queue.launch({"convert.cl", "convert_curve", 4}, {image.size()}, image, 0, 1.F, result);
    return result;
}

Image alphaOf(Queue& queue, const Image& image, Depth depth) {
    Image result = queue.image(image.format.withChannels(1).with(depth));
    queue.launch({"convert.cl", "convert_alpha", 0.6F}, {image.size()}, image, result);
    return result;
}

Image reframe(Queue& queue, const Image& image, Rect frame, bool repeatBorder) {
    if (frame == Rect::of(image.size())) return image;
    Image result = queue.image(image.format.with(frame.size()));
    queue.launch({"convert.cl", "convert_reframe", 0.6F}, {frame.size()}, image, Int2{frame.left, frame.top},
                 repeatBorder ? 1 : 0, result);
    return result;
}

} // namespace flyaway
