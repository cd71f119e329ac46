#include "editing/miniature.hpp"

#include <cstring>

#include "imaging/changes.hpp"
#include "pipeline/laid_map.hpp"

namespace flyaway {
namespace {

template <size_t Bytes>
void pickRow(const std::byte* from, std::span<const int> columns, std::byte* to) {
    for (const int column : columns)
        to = static_cast<std::byte*>(std::memcpy(to, from + column * Bytes, Bytes)) + Bytes;
}

/// The nearest pixels of a painted plane. It lies on the host, and a device would first have to be given all of it.
Picture picked(const Picture& plane, Rect region, Size size) {
    const auto nearest = [](int index, int length, int count) {
        return static_cast<int>((index + 0.5) * length / count);
    };
    constexpr std::array pickers{pickRow<1>, pickRow<2>, pickRow<3>, pickRow<4>};
    std::vector<int> columns(size.width);
    for (int x = 0; x < size.width; ++x) columns[x] = region.left + nearest(x, region.width(), size.width);
    WritablePicture small(plane.format().with(size));
    for (int y = 0; y < size.height; ++y) {
        pickers.at(plane.format().pixelBytes() - 1)(
            plane.row<std::byte>(region.top + nearest(y, region.height(), size.height)).data(), columns,
            small.row<std::byte>(y).data());
    }
    return small;
}

} // namespace

Picture Miniature::of(Queue& queue, const Image& image, Filter filter) const {
    return queue.download(resize(queue, image, size, {.filter = filter, .region = region}));
}

Picture Miniature::again(Queue& queue, const Image& image, const Picture& earlier, Rect tiles) const {
    if (!earlier) return of(queue, image, Filter::Bilinear);
    const Rect whole = Rect::of(size);
    const Rect part = rescaled(pixelsOf(tiles), region, whole).grown(2).clipped(whole);
    if (tiles.empty() || part.empty()) return earlier;
    WritablePicture patched = earlier.copy();
    patched.paste(Miniature{rescaled(part, whole, region), part.size()}.of(queue, image, Filter::Bilinear),
                  part.corner());
    return patched;
}

Document Miniature::of(const Document& document, const Picture& photo, DocumentParts parts) const {
    Document small{.photo = {photo, document.photo.metadata},
                   .backdrop = document.backdrop,
                   .settings = document.settings.scaled(scale())};
    const float down = static_cast<float>(size.height) / static_cast<float>(region.height());
    for (const DocumentPart& part : parts) {
        if (!part.finishes) continue;
        if (part.plane != nullptr && document.*part.plane)
            small.*part.plane = picked(document.*part.plane, region, size);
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
