#include "imaging/convert.hpp"

namespace flyaway {

Image convert(Queue& queue, const Image& image, int channels, Depth depth) {
    const Format format = image.format.withChannels(channels).with(depth);
    if (format == image.format) return image;
    Image result = queue.image(format);
    queue.launch({"convert.cl", "convert_pixels", 0.6F}, {{format.size.width, format.size.height * format.planes}}, image, result);
    return result;
}

Image alphaOf(Queue& queue, const Image& image, Depth depth) {
    Image result = queue.image(image.format.withChannels(1).with(depth));
    queue.launch({"convert.cl", "convert_alpha", 0.6F}, {image.size()}, image, result);
    return result;
}

Image reframe(Queue& queue, const Image& image, Rect frame) {
    if (frame == Rect::of(image.size())) return image;
    Image result = queue.image(image.format.with(frame.size()));
    const int channels = image.format.channels;
    queue.launch({"convert.cl", "convert_reframe", 0.3F}, {{frame.width() * channels, frame.height()}}, image, frame.corner(), result);
    return result;
}

} // namespace flyaway
