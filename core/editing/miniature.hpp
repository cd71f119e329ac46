#pragma once

#include "pipeline/document_parts.hpp"

namespace flyaway {

/// A region of a photo at a smaller size, which is what a draft is made of.
struct Miniature {
    Rect region;
    Size size;

    float scale() const { return static_cast<float>(size.width) / static_cast<float>(region.width()); }

    /// Of something as large as the photo.
    Picture of(Queue& queue, const Image& image, Filter filter) const;
    /// Nearly what that gives with the bilinear filter, from what it gave for a picture that differs only in some
    /// tiles. `earlier` may be missing.
    Picture again(Queue& queue, const Image& image, const Picture& earlier, Rect tiles) const;

    /// The document's settings and the parts that finish a matte. `photo` is its photo's miniature.
    Document of(const Document& document, const Picture& photo, DocumentParts parts = documentParts()) const;

    bool operator==(const Miniature&) const = default;
};

} // namespace flyaway
