#include "editing/miniature.hpp"

namespace flyaway {

Picture Miniature::of(Queue& queue, const Image& image, Filter filter) const {
    return queue.download(resize(queue, image, size, {.filter = filter, .region = region}));
}

Document Miniature::of(Queue& queue, const Document& document, const Picture& photo, DocumentParts parts) const {
    Document small{.photo = {photo, document.photo.metadata},
                   .backdrop = document.backdrop,
                   .settings = document.settings.scaled(scale())};
    const float down = static_cast<float>(size.height) / static_cast<float>(region.height());
    for (const DocumentPart& part : parts) {
        if (!part.finishes) continue;
        if (part.plane != nullptr && document.*part.plane)
            small.*part.plane = of(queue, queue.upload(document.*part.plane), part.scaling);
        Marks marks = part.marksIn(document);
        for (Mark& mark : marks) {
            mark.at = {(mark.at.x - static_cast<float>(region.left)) * scale(),
                       (mark.at.y - static_cast<float>(region.top)) * down};
            mark.size *= scale();
        }
        part.setMarks(small, std::move(marks));
    }
    return small;
}

} // namespace flyaway
